/** A press of one of a stopwatch's buttons, at a time on its axis. */
export interface Press {
  button: 'start' | 'stop' | 'lap';
  timeS: number;
}

export interface Stopwatch {
  axis: string;
  presses: Press[];
}

export interface StopwatchReading {
  isRunning: boolean;
  elapsedS: number;
  /** The length of each finished lap. */
  lapsS: number[];
}

/** What it showed at a time, so that it goes back and forth with the timeline. */
export function stopwatchAt(presses: Press[], atS: number): StopwatchReading {
  const reading: StopwatchReading = { isRunning: false, elapsedS: 0, lapsS: [] };
  let [sinceS, lapStartS] = [0, 0];
  for (const { button, timeS } of presses.filter((press) => press.timeS <= atS)) {
    if (reading.isRunning) reading.elapsedS += timeS - sinceS;
    sinceS = timeS;
    if (button === 'lap') {
      reading.lapsS.push(reading.elapsedS - lapStartS);
      lapStartS = reading.elapsedS;
    } else reading.isRunning = button === 'start';
  }
  if (reading.isRunning) reading.elapsedS += atS - sinceS;
  return reading;
}
