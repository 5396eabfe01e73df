//! Numbers for the tables that have millions of rows. They read as `format!` would write them, in a fraction of the time.

use std::fmt::{self, Display, Formatter};

use crate::map::Point;

/// A number to so many places.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    number: f64,
    places: u8,
    padded: bool,
}

impl Decimal {
    pub(super) fn fixed(number: f64, places: u8) -> Self {
        Self { number, places, padded: true }
    }

    /// Without the zeros that would pad it.
    pub(super) fn trimmed(number: f64, places: u8) -> Self {
        Self { number, places, padded: false }
    }

    pub(super) fn place(at: Point, places: u8) -> [Self; 2] {
        at.to_array().map(|metres| Self::fixed(metres, places))
    }
}

impl Display for Decimal {
    fn fmt(&self, to: &mut Formatter) -> fmt::Result {
        let (Self { number, padded, .. }, mut places) = (*self, usize::from(self.places));
        let scaled = number * 10_u64.pow(self.places.into()) as f64 + 0.5;
        let mut digits = scaled as u64;
        // Near a half, the product's own rounding could tip it.
        if !(number.is_sign_positive() && scaled < 1e12 && (1e-3..0.999).contains(&(scaled - digits as f64))) {
            return if padded {
                write!(to, "{number:.places$}")
            } else {
                to.write_str(&crate::units::trimmed(number, places))
            };
        }
        while !padded && places > 0 && digits.is_multiple_of(10) {
            (digits, places) = (digits / 10, places - 1);
        }
        let mut text = [b'.'; 24];
        let mut first = text.len();
        for written in 0.. {
            first -= 1 + usize::from(written == places && places > 0);
            (text[first], digits) = (b'0' + (digits % 10) as u8, digits / 10);
            if digits == 0 && written >= places {
                break;
            }
        }
        to.write_str(str::from_utf8(&text[first..]).map_err(|_| fmt::Error)?)
    }
}

/// An empty cell for `None`.
pub(super) struct OrBlank<T>(pub(super) Option<T>);

impl<T: Display> Display for OrBlank<T> {
    fn fmt(&self, to: &mut Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(to))
    }
}
