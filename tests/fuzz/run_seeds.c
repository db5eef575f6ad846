/* Runs a target as an ordinary test. */
#include "fuzz/target.h"

static int seed_count, refusals;

static void try_seed(const uint8_t *bytes, size_t size) {
    assert_that(fuzz_parse(bytes, size), "seed %d was refused: %s", seed_count, test_error.message);
    uint64_t random = (uint64_t)seed_count++;
    for (int round = 0; round < (test_is_full() ? 2000 : 100); round++) {
        const size_t kept = round % 4 == 0 ? 1 + test_random(&random) % size : size;
        uint8_t *damaged = fuzz_copy(bytes, kept);
        const size_t place = test_random(&random) % kept;
        damaged[place] = (uint8_t)test_random(&random);
        refusals += !fuzz_parse(damaged, kept);
        free(damaged);
    }
}

static void seeds_load_and_damaged_ones_do_no_harm(void **state) {
    (void)state;
    fuzz_make_seeds(try_seed);
    assert_true(seed_count > 0 && refusals > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_load_and_damaged_ones_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
