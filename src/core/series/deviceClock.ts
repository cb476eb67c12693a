/** The label of the finding that names a column which rises as a clock does, but does not place the samples. */
export const POSSIBLE_CLOCK = 'Possible clock';
