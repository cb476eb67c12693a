"""Prints operations.json: what SciPy and NumPy make of a few signals and an image, for each operation.

micromamba create -p .cache/scipy -c conda-forge scipy
.cache/scipy/bin/python make_operations_fixture.py > operations.json && npx prettier --write operations.json
"""

import json

import numpy as np
from scipy import fft, integrate, interpolate, ndimage, optimize, signal, stats

RATE = 200
rng = np.random.default_rng(8)
t = np.arange(150) / RATE
jittered = np.round(t + rng.uniform(-0.002, 0.002, t.size), 5)


def noisy(values, deviation):
    return np.round(values + deviation * rng.normal(size=np.shape(values)), 4)


def second_order(x, damping, speed, start, initial, final):
    moved = np.maximum(0, x - start)
    poles = np.roots([1, 2 * damping * speed, speed**2]).astype(complex)
    shape = 1 + (poles[1] * np.exp(poles[0] * moved) - poles[0] * np.exp(poles[1] * moved)) / (poles[0] - poles[1])
    return initial + (final - initial) * shape.real


def first_order(x, tau, start, initial, final):
    return initial - (final - initial) * np.expm1(-np.maximum(0, x - start) / tau)


def sine(x, frequency, amplitude, phase, offset):
    return offset + amplitude * np.sin(2 * np.pi * frequency * (x - x[0]) + np.radians(phase))


def bell(x, center, sigma, amplitude, offset):
    return offset + amplitude * np.exp(-(((x - center) / sigma) ** 2) / 2)


def decay(x, tau, amplitude, offset):
    return offset + amplitude * np.exp(-(x - x[0]) / tau)


a = noisy(sine(t, 13.3, 3, 40, 20) + 0.3 * np.sin(2 * np.pi * 39.9 * t) + t, 0.4)
b = noisy(np.roll(a, 4) / 2, 0.1)
holed = np.where(np.isin(np.arange(150), [30, 31, 90]), np.nan, a)
spiked = a + 25 * (np.arange(150) == 44) - 30 * (np.arange(150) == 100)
image = noisy(bell(np.hypot(*np.meshgrid(np.arange(12) - 7.2, np.arange(9) - 3.4)), 0, 2, 10, 1), 0.3)
signals = {"a": (t, a), "b": (t, b), "odd": (t[:149], a[:149]), "holed": (t, holed), "spiked": (t, spiked), "uneven": (jittered, a)}
cases = []


def digits(values):
    return [None if np.isnan(value) else float(f"{value:.13g}") for value in np.ravel(values)]


def sampled(values):
    """The ends and every eleventh value, which keeps the file small."""
    values = np.ravel(values)
    kept = [i for i in range(values.size) if values.size < 24 or i < 3 or i >= values.size - 3 or i % 11 == 0]
    return {"length": values.size, "some": digits(values[kept])}


def case(name, inputs, params=None, quantities=None, uncertainties=None, tolerance=1e-9, **outputs):
    """An output is named like result_y or peaks_2: its name, then an array or the number of a column."""
    numbers = lambda named: {key: digits(value)[0] for key, value in (named or {}).items()}
    cases.append({
        "name": name, "inputs": inputs.split(), "params": params or {}, "tolerance": tolerance,
        "quantities": numbers(quantities), "uncertainties": numbers(uncertainties),
        "outputs": {key: sampled(values) for key, values in outputs.items()},
    })


def statistics(values):
    found = values[~np.isnan(values)]
    return {
        "count": found.size, "gaps": values.size - found.size, "min": found.min(), "max": found.max(), "mean": found.mean(),
        "peakToPeak": np.ptp(found), "median": np.median(found), "std": found.std(), "rms": np.sqrt(np.mean(found**2)),
        **{f"p{p}": np.percentile(found, p) for p in (5, 25, 75, 95)},
    }


def generated():
    x = np.arange(1000) / 1000
    case("sine", "", {"frequencyHz": 7, "phaseDeg": 30, "amplitude": 2, "offset": 1}, result_x=x, result_y=sine(x, 7, 2, 30, 1))
    case("square", "", {"frequencyHz": 7.31, "dutyPercent": 30}, result_y=signal.square(2 * np.pi * 7.31 * x, 0.3))
    for sweep in ("linear", "logarithmic"):
        case("chirp", "", {"sweep": sweep}, result_y=signal.chirp(x, 1, 1, 100, sweep))
    case("gaussian", "", result_y=stats.norm.pdf(x, 0.5, 0.1) / stats.norm.pdf(0, 0, 0.1))
    case("ramp", "", {"amplitude": 3}, result_y=np.linspace(0, 3, 1000, endpoint=False))
    case("step", "", result_y=np.heaviside(x - 0.1, 1))
    size = {"width": 12, "height": 9}
    case("gaussianImage", "", size, result_values=np.outer(signal.windows.gaussian(9, 1.2), signal.windows.gaussian(12, 1.2)))
    case("rampImage", "", size, result_values=np.tile(np.linspace(0, 1, 12), 9))
    case("checkerboard", "", {**size, "square": 3}, result_values=np.kron(np.indices((3, 4)).sum(0) % 2, np.ones((3, 3))))


def measured():
    for name in ("a", "holed"):
        case("statistics", name, quantities=statistics(signals[name][1]))
    line = stats.linregress(jittered, a)
    case("drift", "uneven", None, {"slope": line.slope, "perHour": 3600 * line.slope}, {"slope": line.stderr})
    for params, sign, rules in (
        ({"prominence": 0.2}, 1, {"prominence": 0.2}),
        ({"prominence": 0, "height": 19, "distance": 0.02, "find": "dips"}, -1, {"prominence": 0, "height": -19, "distance": 4}),
    ):
        at, found = signal.find_peaks(sign * a, width=0, **rules)
        case("peaks", "a", params, {"count": at.size}, peaks_0=t[at], peaks_1=a[at], peaks_2=found["prominences"], peaks_3=found["widths"] / RATE)
    roots = interpolate.PPoly.from_spline(interpolate.splrep(jittered, a - 21, k=1)).roots(extrapolate=False)
    case("crossings", "uneven", {"level": 21, "hysteresis": 0}, {"count": roots.size}, crossings_0=roots)
    robust = (spiked - np.median(spiked)) / stats.median_abs_deviation(spiked, scale="normal")
    for method, scores in (("robust", robust), ("zScore", stats.zscore(spiked))):
        far = np.abs(scores) > 3.5
        case("outliers", "spiked", {"method": method}, outliers_0=t[far], outliers_2=scores[far], cleaned_y=np.where(far, np.nan, spiked))
    spans = 2 ** np.arange(6)
    means = [np.convolve(a, np.ones(m) / m, "valid") for m in spans]
    case("allanDeviation", "a", result_x=spans / RATE, result_y=[np.sqrt(np.mean((y[m:] - y[:-m]) ** 2) / 2) for m, y in zip(spans, means)])
    steps = np.diff(jittered)
    case("samplingQuality", "uneven", {"gap": 0.008}, {
        "medianRate": 1 / np.median(steps), "meanRate": 1 / steps.mean(), "jitter": steps[steps <= 0.008].std(),
        "gaps": np.sum(steps > 0.008), "longestStep": steps.max(),
    })

    def tones(x, frequency, offset, *weights):
        angles = 2 * np.pi * frequency * np.outer(x, np.arange(1, 7))
        return offset + np.sin(angles) @ weights[::2] + np.cos(angles) @ weights[1::2]

    found, _ = optimize.curve_fit(tones, t, a, [13.3, 20, 2, 2] + [0.1] * 10, xtol=1e-14, ftol=1e-14)
    powers = (found[2::2] ** 2 + found[3::2] ** 2) / 2
    noise, harmonics = np.sum((a - tones(t, *found)) ** 2) / (150 - 14), powers[1:].sum()
    case("distortion", "a", {"fullScale": 10}, {
        "frequency": found[0], "snr": 10 * np.log10(powers[0] / noise), "thd": 100 * np.sqrt(harmonics / powers[0]),
        "sinad": 10 * np.log10(powers[0] / (noise + harmonics)), "enob": np.log2(10 / np.sqrt(12 * (noise + harmonics))),
    }, tolerance=1e-5)


def processed():
    case("crop", "a", {"from": 0.1, "to": 0.2}, result_x=t[20:41], result_y=a[20:41])
    for degree, kind in enumerate(("constant", "linear")):
        case("detrend", "a", {"degree": degree}, result_y=signal.detrend(a, type=kind))
    case("detrend", "uneven", {"degree": 5}, result_y=a - np.polynomial.Polynomial.fit(jittered, a, 5)(jittered))
    for to, y in {"range": (a - a.min()) / np.ptp(a), "peak": a / a.max(), "rms": a / np.sqrt(np.mean(a**2)), "zScore": stats.zscore(a)}.items():
        case("normalise", "a", {"to": to}, result_y=y)
    case("scale", "a", {"scale": -2, "offset": 3}, result_y=3 - 2 * a)
    for operator in ("add", "subtract", "multiply", "divide"):
        case("arithmetic", "a b", {"operator": operator}, result_y=getattr(np, operator)(a, b))
    case("arithmetic", "b uneven", result_y=b - np.interp(t, jittered, a, np.nan, np.nan))
    case("pair", "a b", result_x=np.sort(a), result_y=b[np.argsort(a, kind="stable")])
    for name in ("a", "uneven"):
        x = signals[name][0]
        case("derivative", name, result_y=np.gradient(a, x))
        case("integral", name, None, {"total": integrate.trapezoid(a, x)}, result_y=integrate.cumulative_trapezoid(a, x, initial=0))
    grid = np.arange(jittered[0], jittered[-1], 1 / 310)
    case("resample", "uneven", {"rateHz": 310}, result_x=grid, result_y=np.interp(grid, jittered, a))
    case("resample", "uneven", {"rateHz": 310, "method": "hold"}, result_y=interpolate.interp1d(jittered, a, "previous")(grid))
    case("resample", "a", {"rateHz": 50}, result_y=signal.sosfiltfilt(signal.butter(8, 20, fs=RATE, output="sos"), a)[::4])
    case("envelope", "a", result_y=np.abs(signal.hilbert(a - a.mean())))
    case("envelope", "odd", result_y=np.abs(signal.hilbert(a[:149] - a[:149].mean())))
    sums = signal.correlate(b - b.mean(), a - a.mean()) / (150 * a.std() * b.std())
    case("crossCorrelation", "a b", None, {"correlation": sums.max()}, result_x=signal.correlation_lags(150, 150) / RATE, result_y=sums)
    counts, edges = np.histogram(a, 12)
    case("histogram", "a", {"bins": 12}, result_x=(edges[1:] + edges[:-1]) / 2, result_y=counts)


def filtered():
    settled = lambda sections: signal.sosfilt(sections, a, zi=signal.sosfilt_zi(sections) * a[0])[0]
    for kind, order in (("lowPass", 4), ("highPass", 3), ("bandPass", 5), ("bandStop", 3)):
        edges = {"lowHz": 20, "highHz": 55} if kind.startswith("band") else {"cutoffHz": 25}
        hz, params = np.squeeze(list(edges.values())), {"type": kind, **edges}
        sections = signal.butter(order, hz, kind.lower(), fs=RATE, output="sos")
        case("butterworth", "a", {**params, "order": order}, result_y=signal.sosfiltfilt(sections, a))
        case("butterworth", "a", {**params, "order": order, "zeroPhase": False}, result_y=settled(sections))
        taps = signal.firwin(31, hz, pass_zero=kind.lower(), fs=RATE)
        case("fir", "a", {**params, "taps": 31}, result_y=ndimage.convolve1d(a, taps, mode="nearest"), taps_0=taps)
    taps = signal.firwin(201, 25, window="blackmanharris", fs=RATE)
    causal = signal.lfilter(taps, 1, a, zi=signal.lfilter_zi(taps, 1) * a[0])[0]
    case("fir", "a", {"cutoffHz": 25, "taps": 201, "window": "blackmanHarris", "zeroPhase": False}, result_y=causal)
    known = ~np.isnan(holed)
    bridged = signal.sosfiltfilt(signal.butter(4, 20, fs=RATE, output="sos"), np.interp(t, t[known], holed[known]))
    case("butterworth", "holed", result_y=np.where(known, bridged, np.nan))
    notch = signal.iirnotch(50, 10, fs=RATE)
    case("notch", "a", result_y=signal.filtfilt(*notch, a))
    case("notch", "a", {"zeroPhase": False}, result_y=settled(signal.tf2sos(*notch)))
    case("median", "spiked", {"samples": 7}, result_y=ndimage.median_filter(spiked, 7, mode="nearest"))
    case("median", "a", {"zeroPhase": False}, result_y=ndimage.median_filter(a, 5, mode="nearest", origin=2))
    case("movingAverage", "a", result_y=ndimage.uniform_filter1d(a, 9, mode="nearest"))
    for samples, degree, derivative in ((11, 3, 0), (15, 4, 1), (9, 2, 2), (131, 2, 0)):
        y = signal.savgol_filter(a, samples, degree, derivative, 1 / RATE)
        case("savitzkyGolay", "a", {"samples": samples, "degree": degree, "derivative": derivative}, result_y=y)


def spectra():
    for name, window in (("a", "hann"), ("odd", "hamming"), ("a", "blackmanHarris"), ("odd", "flatTop"), ("a", "rectangular")):
        y = signals[name][1]
        weights = signal.get_window(window.lower().replace("rectangular", "boxcar"), y.size)
        amplitudes = np.abs(fft.rfft((y - y.mean()) * weights)) / weights.sum()
        amplitudes[1 : (y.size + 1) // 2] *= 2
        case("spectrum", name, {"window": window}, result_x=fft.rfftfreq(y.size, 1 / RATE), result_y=amplitudes)
    for segment, overlap, detrend in ((32, 50, "constant"), (45, 75, False)):
        params = {"segment": segment, "overlapPercent": overlap, "keepMean": not detrend}
        rules = {"window": "hann", "nperseg": segment, "noverlap": segment * overlap // 100, "detrend": detrend}
        hz, density = signal.welch(a, RATE, **rules)
        case("welch", "a", params, result_x=hz, result_y=density)
        hz, at, density = signal.spectrogram(a, RATE, **rules)
        case("spectrogram", "a", params, result_values=10 * np.log10(density[::-1]), result_xAxis=at[[0, -1]], result_yAxis=hz[[-1, 0]])


def fitted():
    weights, covariance = np.polyfit(jittered, a, 3, cov=True)
    named = lambda values: {f"c{power}": value for power, value in enumerate(values[::-1])}
    curve = np.polyval(weights, jittered)
    case("fitPolynomial", "uneven", {"degree": 3}, {**named(weights), "rSquared": 1 - np.var(a - curve) / np.var(a)},
         named(np.sqrt(np.diag(covariance))), fit_y=curve, residuals_y=a - curve)
    step = {"start": 0.1023, "initial": 1, "final": 3}
    for key, name, model, truth in (
        ("decay", "fitExponential", decay, {"timeConstant": 0.2, "amplitude": -4, "offset": 7}),
        ("bell", "fitGaussian", bell, {"center": 0.3, "sigma": 0.05, "amplitude": 2, "offset": -1}),
        ("tone", "fitSine", sine, {"frequency": 31.7, "amplitude": 2, "phase": -120, "offset": 5}),
        ("lag", "fitStep", first_order, {"timeConstant": 0.1, **step}),
        ("ringing", "fitStep", second_order, {"damping": 0.3, "naturalFrequency": 30, **step}),
        ("sluggish", "fitStep", second_order, {"damping": 1.2, "naturalFrequency": 20, **step}),
    ):
        y = noisy(model(t, *truth.values()), 0.02)
        signals[key] = (t, y)
        found, covariance = optimize.curve_fit(model, t, y, list(truth.values()), xtol=1e-14, ftol=1e-14)
        case(name, key, None, dict(zip(truth, found)), dict(zip(truth, np.sqrt(np.diag(covariance)))), 1e-5, fit_y=model(t, *found))


def images():
    row, column = ndimage.maximum_position(image)
    case("imageStatistics", "image", None, {**statistics(image), "maxX": column, "maxY": row})
    weights = np.maximum(0, image - 2)
    row, column = ndimage.center_of_mass(weights)
    sigma = np.sqrt(np.cov(np.arange(12), aweights=weights.sum(0), ddof=0))
    case("imageCentroid", "image", {"background": 2}, {"centroidX": column, "centroidY": row, "sigmaX": sigma})
    case("imageRegion", "image", {"left": 2, "top": 3, "width": 5}, result_values=image[3:, 2:7], result_xAxis=[2, 6], result_yAxis=[3, 8])
    case("imageProfile", "image", result_y=image[4])
    case("imageProfile", "image", {"along": "column", "at": 7, "thickness": 3}, result_y=image[:, 6:9].mean(1))
    along = ndimage.map_coordinates(image, [np.linspace(7, 1, 11), np.linspace(1, 9, 11)], order=1)
    case("imageLine", "image", {"fromX": 1, "fromY": 7, "toX": 9, "toY": 1}, result_x=np.arange(11), result_y=along)
    for sigma in (1.3, 20):
        case("imageBlur", "image", {"sigma": sigma}, result_values=ndimage.gaussian_filter(image, sigma))
    case("imageMedian", "image", {"size": 5}, result_values=ndimage.median_filter(image, 5))
    values = np.unique(image)
    level = min((values[1:] + values[:-1]) / 2, key=lambda at: sum(part.var() * part.size for part in (image[image > at], image[image < at])))
    case("imageThreshold", "image", None, {"level": level, "count": np.sum(image > level)}, result_values=1.0 * (image > level))
    case("imageSpectrum", "image", {"keepMean": True}, result_values=np.abs(fft.fftshift(fft.fft2(image))) / image.size,
         result_xAxis=fft.fftshift(fft.fftfreq(12))[[0, -1]], result_yAxis=fft.fftshift(fft.fftfreq(9))[[0, -1]])


for part in (generated, measured, processed, filtered, spectra, fitted, images):
    part()
inputs = {name: {"y": digits(y), **({"x": digits(x)} if x is jittered else {})} for name, (x, y) in signals.items()}
print(json.dumps({"rateHz": RATE, "signals": inputs, "image": {"width": 12, "height": 9, "values": digits(image)}, "cases": cases}))
