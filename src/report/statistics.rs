//! Means, 95% intervals and effect sizes. Whatever there are too few values for is NaN.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// `0.117 (0.0927 to 0.142)`
    pub fn text(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(super::number);
        if (self.low + self.high).is_finite() { format!("{value} ({low} to {high})") } else { value }
    }

    /// As a chart's datum.
    pub fn at(self, x: f64) -> super::Datum {
        super::Datum { x, y: self.value, interval: Some((self.low, self.high)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub count: usize,
    pub mean: f64,
    /// Of a sample, with n - 1.
    pub sd: f64,
}

impl Summary {
    /// Values that are not finite are missing ones.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().filter(|value| value.is_finite()).collect();
        let n = values.len() as f64;
        let mean = values.iter().sum::<f64>() / n;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Self { count: values.len(), mean, sd: if n < 2.0 { f64::NAN } else { (squares / (n - 1.0)).sqrt() } }
    }

    /// The mean, with Student's interval.
    pub fn estimate(self) -> Estimate {
        Estimate::around(self.mean, student(self.freedom()) * self.mean_variance().sqrt())
    }

    /// This mean less the other, with Welch's interval.
    pub fn minus(self, other: Self) -> Estimate {
        let (own, others) = (self.mean_variance(), other.mean_variance());
        let freedom =
            (own + others) * (own + others) / (own * own / self.freedom() + others * others / other.freedom());
        let margin = if own + others == 0.0 { 0.0 } else { student(freedom) * (own + others).sqrt() };
        Estimate::around(self.mean - other.mean, margin)
    }

    /// Hedges' g: this mean less the other, in pooled standard deviations, corrected for small groups.
    /// The interval is Hedges and Olkin's normal approximation.
    pub fn effect_size(self, other: Self) -> Estimate {
        let squares = |group: Self| if group.count == 1 { 0.0 } else { group.freedom() * group.sd * group.sd };
        let freedom = self.freedom() + other.freedom();
        let pooled = ((squares(self) + squares(other)) / freedom).sqrt();
        let g = (self.mean - other.mean) / pooled * (1.0 - 3.0 / (4.0 * freedom - 1.0));
        // Identical animals differ by rounding alone, which is no yardstick.
        let g = if freedom >= 2.0 && pooled > 1e-9 * self.mean.abs().max(other.mean.abs()) { g } else { f64::NAN };
        let (n, m) = (self.count as f64, other.count as f64);
        Estimate::around(g, Z * ((n + m) / (n * m) + g * g / (2.0 * (n + m))).sqrt())
    }

    fn freedom(self) -> f64 {
        self.count as f64 - 1.0
    }

    fn mean_variance(self) -> f64 {
        self.sd * self.sd / self.count as f64
    }
}

/// A share of trials, with Wilson's interval.
pub fn proportion(successes: usize, trials: usize) -> Estimate {
    let (value, n) = (successes as f64 / trials as f64, trials as f64);
    let middle = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
    let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
    Estimate { value, low: (middle - margin).clamp(0.0, 1.0), high: (middle + margin).clamp(0.0, 1.0) }
}

/// The 97.5th percentile of Student's t, for any number of degrees of freedom from 1.
fn student(freedom: f64) -> f64 {
    if freedom.is_nan() || freedom < 0.999 {
        return f64::NAN;
    }
    // With t = sqrt(freedom) tan(angle), the density is a power of the cosine, which is smooth to integrate.
    let scale =
        libm::exp(libm::lgamma((freedom + 1.0) / 2.0) - libm::lgamma(freedom / 2.0)) / std::f64::consts::PI.sqrt();
    let density = |angle: f64| scale * libm::pow(libm::cos(angle), freedom - 1.0);
    let (mut angle, mut area) = (0.0, 0.0);
    let stride = 0.002 / freedom.sqrt();
    loop {
        let slice = density(angle + stride / 2.0) * stride;
        if area + slice >= 0.475 || slice.is_nan() {
            return freedom.sqrt() * libm::tan(angle + stride * (0.475 - area) / slice);
        }
        (angle, area) = (angle + stride, area + slice);
    }
}
