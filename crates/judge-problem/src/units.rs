//! Times and sizes, as people write and read them.

use std::time::Duration;

use bytesize::ByteSize;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// `0.4s`, `400 ms`, `2m`: from nothing to a day. A bare number could be either unit, and is refused.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let scale = |unit: &str| match unit {
        "ms" => Some(1e3),
        "s" | "sec" | "second" | "seconds" => Some(1e6),
        "m" | "min" | "minute" | "minutes" => Some(60e6),
        "h" => Some(3600e6),
        _ => None,
    };
    let micros =
        quantity(text, scale).ok_or_else(|| format!("`{text}` is not a time; write it like \"0.4s\" or \"400ms\""))?;
    let time = Duration::from_micros(micros);
    if time > Duration::from_secs(86_400) { Err(format!("`{text}` is more than a day")) } else { Ok(time) }
}

/// `64MiB`, `64M`, `1.5 GiB`, `256MB`: from nothing to a tebibyte. Only kB, MB and GB are powers of 1000.
pub fn parse_size(text: &str) -> Result<ByteSize, String> {
    let scale = |unit: &str| match unit {
        "b" => Some(1.0),
        "k" | "kib" => Some(1024.0),
        "m" | "mib" => Some(1024.0 * 1024.0),
        "g" | "gib" => Some(1024.0 * 1024.0 * 1024.0),
        "kb" => Some(1e3),
        "mb" => Some(1e6),
        "gb" => Some(1e9),
        _ => None,
    };
    let size = quantity(text, scale)
        .map(ByteSize)
        .ok_or_else(|| format!("`{text}` is not a size; write it like \"64MiB\""))?;
    if size > ByteSize::tib(1) { Err(format!("`{text}` is more than a tebibyte")) } else { Ok(size) }
}

/// As [`parse_time`], for a limit, which can't be zero.
pub fn parse_time_limit(text: &str) -> Result<Duration, String> {
    parse_time(text).and_then(|time| {
        if time < Duration::from_millis(1) { Err("a time limit is at least 1ms".into()) } else { Ok(time) }
    })
}

/// As [`parse_size`], for a limit, which can't be zero.
pub fn parse_size_limit(text: &str) -> Result<ByteSize, String> {
    parse_size(text).and_then(|size| if size.as_u64() == 0 { Err("a limit can't be zero".into()) } else { Ok(size) })
}

fn quantity(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<u64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse::<f64>().ok()? * scale(&unit.trim().to_lowercase())?).round() as u64)
}

/// `0.4 s`.
pub fn show_time(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

/// `64 MiB`, `1.5 MiB`, `256 KiB`.
pub fn show_size(size: ByteSize) -> String {
    let (unit, name) = match size {
        _ if size >= ByteSize::mib(1) => (ByteSize::mib(1), "MiB"),
        _ if size >= ByteSize::kib(1) => (ByteSize::kib(1), "KiB"),
        _ => (ByteSize::b(1), "B"),
    };
    format!("{} {name}", (size.as_u64() as f64 / unit.as_u64() as f64 * 10.0).round() / 10.0)
}

/// Takes any TOML value, so that `time = 2` is told to add a unit rather than to be a string.
fn field<'de, D: Deserializer<'de>, T>(from: D, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, D::Error> {
    let value = toml::Value::deserialize(from)?;
    parse(&value.as_str().map_or_else(|| value.to_string(), Into::into)).map(Some).map_err(D::Error::custom)
}

pub(crate) fn time<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    field(from, parse_time)
}

pub(crate) fn size<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ByteSize>, D::Error> {
    field(from, parse_size)
}

pub(crate) fn time_limit<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    field(from, parse_time_limit)
}

pub(crate) fn size_limit<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ByteSize>, D::Error> {
    field(from, parse_size_limit)
}
