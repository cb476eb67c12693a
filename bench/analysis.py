"""Times one job of analysis.mjs in SciPy, on the same samples as analysisWorker.mjs."""

import json
import sys
import timeit

import numpy as np
from scipy import fft, signal

RATE_HZ = 1000
RUNS = 25

job = json.loads(sys.argv[1])
params = job.get("params", {})
i = np.arange(job["count"])
y = np.sin(2 * np.pi * i / 40) + ((i % 65521) ** 2 * 7919 % 65521 / 65521 - 0.5) / 5


def butterworth():
    sections = signal.butter(params["order"], params["cutoffHz"], fs=RATE_HZ, output="sos")
    return (signal.sosfiltfilt if params["zeroPhase"] else signal.sosfilt)(sections, y)[1000]


def statistics():
    y.argmin(), y.argmax(), y.mean(), y.std()
    return np.percentile(y, [5, 25, 50, 75, 95])[-1]


def spectrum():
    weights = signal.get_window("hann", y.size)
    return (np.abs(fft.rfft((y - y.mean()) * weights)) * (2 / weights.sum()))[1000]


run = {
    "butterworth": butterworth,
    "statistics": statistics,
    "spectrum": spectrum,
    "welch": lambda: signal.welch(y, RATE_HZ, nperseg=params["segment"])[1][1000],
    "fft": lambda: abs(fft.rfft(y)[1000]),
}[job.get("name", job["kind"])]
print(json.dumps({"ms": 1000 * min(timeit.repeat(run, number=1, repeat=RUNS)), "check": run()}))
