/** Calls that come while the work is under way become one more run, with the newest input. */
export function oneAtATime<Input>(work: (input: Input) => Promise<void>): (input: Input) => void {
  let next: { input: Input } | undefined;
  let isBusy = false;
  const run = async (): Promise<void> => {
    isBusy = true;
    try {
      while (next) {
        const { input } = next;
        next = undefined;
        await work(input);
      }
    } finally {
      isBusy = false;
    }
  };
  return (input) => {
    next = { input };
    if (!isBusy) void run();
  };
}
