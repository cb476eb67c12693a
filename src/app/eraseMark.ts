/**
 * An empty cache of this name asks for everything to be erased at the next start. That outlasts a crash and, unlike
 * localStorage, is the same for every tab at once. In sessionStorage, it says that this tab is reloading for that.
 */
export const ERASE_MARK = 'sonde.erasing';
