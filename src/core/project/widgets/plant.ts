/** Widgets for watching a process. */
export const PLANT_WIDGETS = {};
