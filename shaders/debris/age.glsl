// Ticks since birth; debris that is still waiting counts as new.
uint age_of(uint state, uint birth_word, uint tick) {
    return (state & IS_WAITING) != 0u ? 0u : (tick - (birth_word >> 8)) & TICK_MASK;
}
