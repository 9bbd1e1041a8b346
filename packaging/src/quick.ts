/** Scripts and hooks run these again and again, so they share one file, which loads sooner than thirty chunks. */
export const quickCommands = ["check", "list"];
