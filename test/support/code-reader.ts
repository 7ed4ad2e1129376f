import { CodeReader } from "../../state/code/code-reader";

export const NOW = new Date("2026-03-04T05:06:07.890Z");

/** A reader for a run at `NOW`. */
export const codeReader = (stackConfig = {}) => new CodeReader({ now: NOW, stackConfig, projectFolders: [] });
