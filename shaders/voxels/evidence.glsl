// What a column says of the gap before one of its shell cells: four bits an axis, in the second word of `crossings`.
const uint EVIDENCE_VOTES = 3u;   // How many of the two rays from the gap find that it lies inside.
const uint EVIDENCE_WALLED = 4u;  // Both meet the shell.
const uint EVIDENCE_OPPOSED = 8u; // Neither votes, and they first pass through parts that are wound in opposite senses.
