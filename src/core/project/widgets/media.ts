/** Widgets that show text, pictures and the time. */
export const MEDIA_WIDGETS = {};
