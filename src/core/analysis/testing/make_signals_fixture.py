"""Prints signals.json: what NumPy and SciPy make of one signal's windows, spectra, resampling and histograms."""

import json

import numpy as np
from scipy import signal

SIZE = 16
RATE_HZ = 200
WINDOWS = {"hann": "hann", "hamming": "hamming", "blackmanHarris": "blackmanharris", "flatTop": "flattop", "rectangular": "boxcar"}
random = np.random.default_rng(2)
values = np.round(5 + 3 * np.sin(np.arange(64) * 0.9) + random.normal(size=64), 2)
uneven_s = np.round(np.cumsum(random.uniform(0.2, 1.8, SIZE)), 3)


def listed(numbers):
    return [round(float(number), 10) for number in numbers]


def amplitudes(window, keep_mean):
    detrend = False if keep_mean else "constant"
    _, power = signal.welch(values, RATE_HZ, WINDOWS[window], SIZE, detrend=detrend, scaling="spectrum")
    # SciPy gives mean squares. A sine's peak is root 2 times that, except at 0 and at half the rate.
    power[1:-1] *= 2
    return {"window": window, "keepMean": keep_mean, "expected": listed(np.sqrt(power))}


def histogram(count, low, high):
    return {"bins": {"count": count, "min": low, "max": high}, "expected": np.histogram(values, count, (low, high))[0].tolist()}


print(json.dumps({
    "size": SIZE,
    "rateHz": RATE_HZ,
    "values": listed(values),
    "mean": values.mean(),
    "std": values.std(),
    "windows": {name: listed(signal.get_window(theirs, SIZE)) for name, theirs in WINDOWS.items()},
    "spectra": [amplitudes(window, False) for window in WINDOWS] + [amplitudes("hann", True)],
    "unevenS": listed(uneven_s),
    "resampled": listed(np.interp(np.linspace(uneven_s[0], uneven_s[-1], SIZE), uneven_s, values[:SIZE])),
    "histograms": [histogram(7, values.min(), values.max()), histogram(8, 3, 7), histogram(1, -50, 50)],
}))
