// Where the companion is installed. The installer writes the marker, and the companion reads it.

/** In the config dir. */
export const COMPANION_FOLDER = "skills/waypoint";

/** Marks a folder as one that Waypoint made. A plugin's name would not do: another plugin is called "waypoint" too. */
export const INSTALL_MARKER = ".installed-by-waypoint.json";
