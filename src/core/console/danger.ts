/** Consoles take any unique beginning of a word, so these match from their shortest usual one. */
const DANGEROUS =
  /(?<![a-z])(?:era(?:se?)?|form(?:at?)?|rel(?:o(?:ad?)?)?|reb(?:o(?:ot?)?)?|restart|reset|rst|rm|del(?:e(?:te?)?)?|dd|mkfs|wipe\w*|factory\w*|zeroize|shut(?:down)?|poweroff|halt|wr\w* e\w*)(?![a-z])/i;

/** Whether text sent to a console could erase something or stop the device. It errs towards yes. */
export const looksDangerous = (text: string): boolean => DANGEROUS.test(text);
