/** Widgets that send. */
export const CONTROL_WIDGETS = {};
