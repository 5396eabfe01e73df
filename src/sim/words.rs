//! Enums whose variants have a word in results.

use serde::{Deserialize, Deserializer};

/// Stored files count by a variant's place, so a new one goes last.
macro_rules! words {
    ($(#[$about:meta])* $seen:vis $type:ident { $($(#[$meaning:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        $seen enum $type {
            $($(#[$meaning])* #[doc = concat!("\n\nIn results: `", $word, "`.")] $variant,)*
        }

        impl $type {
            /// In order, so that `as usize` is a place in it.
            #[doc(hidden)]
            #[allow(dead_code)]
            pub const ALL: [Self; [$($word),*].len()] = [$(Self::$variant),*];

            /// Its word in results.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }
    };
}

pub(super) use words;

/// Reads a count for each variant, from a file that may be older than the last of them.
pub(super) fn padded<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default, const N: usize>(
    from: D,
) -> Result<[T; N], D::Error> {
    let mut counts = Vec::<T>::deserialize(from)?.into_iter();
    Ok(std::array::from_fn(|_| counts.next().unwrap_or_default()))
}
