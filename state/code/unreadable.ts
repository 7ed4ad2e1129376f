/** Code that cannot be inspected. The message says why, as the end of a sentence, and quotes none of the code. */
export class Unreadable extends Error {}
