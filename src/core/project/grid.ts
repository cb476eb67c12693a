export const GRID_COLUMNS = 12;
/** The rows that fill the dashboard's height. More scroll. */
export const GRID_ROWS = 12;

export const TALLEST_ROWS = 100;
