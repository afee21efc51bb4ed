//! The short form of a server's certificate.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::NetError;

/// The SHA-256 of a server's certificate, written as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn of(certificate: &[u8]) -> Self {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(ring::digest::digest(&ring::digest::SHA256, certificate).as_ref());
        Self(bytes)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

const FORM: &str = "must be the server's fingerprint: 64 hexadecimal digits";

impl FromStr for Fingerprint {
    type Err = NetError;

    /// Takes either letter case, and the colons that other tools print.
    fn from_str(text: &str) -> Result<Self, NetError> {
        let digits =
            text.chars().filter(|&c| c != ':' && !c.is_whitespace()).map(|c| c.to_digit(16));
        let digits =
            digits.take(65).collect::<Option<Vec<_>>>().filter(|digits| digits.len() == 64);
        let digits =
            digits.ok_or_else(|| NetError::Config { key: "trust", reason: FORM.into() })?;
        Ok(Self(std::array::from_fn(|at| (digits[at * 2] * 16 + digits[at * 2 + 1]) as u8)))
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(|_| de::Error::custom(FORM))
    }
}
