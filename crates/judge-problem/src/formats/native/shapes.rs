//! Values that problem.toml takes in more than one shape. An untagged enum would lose their errors and their places.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::{Spanned, Value};

pub(super) fn one_or_many<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<Vec<T>, D::Error> {
    match Value::deserialize(from)? {
        Value::Array(items) => items.into_iter().map(convert).collect(),
        item => Ok(vec![convert(item)?]),
    }
}

fn convert<T: DeserializeOwned, E: Error>(value: Value) -> Result<T, E> {
    value.try_into().map_err(|error: toml::de::Error| E::custom(error.message()))
}

/// A list of words, or one text that is split as a shell would.
#[derive(Default)]
pub(super) struct Words(pub(super) Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let words: Vec<String> = match Value::deserialize(from)? {
            Value::String(line) => shlex::split(&line).ok_or_else(|| Error::custom("a quote is not closed"))?,
            list => convert(list)?,
        };
        if words.iter().any(|word| word.contains('\0')) {
            return Err(Error::custom("an argument can't hold a zero byte"));
        }
        Ok(Self(words))
    }
}

/// Paths in the problem's folder, each with the name that a program knows it by if that is not its own.
pub(super) struct FileMap(pub(super) Vec<(Option<String>, String)>);

impl<'de> Deserialize<'de> for FileMap {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(from)? {
            Value::String(path) => vec![(None, path)],
            table @ Value::Table(_) => {
                let paths: BTreeMap<String, String> = convert(table)?;
                paths.into_iter().map(|(name, path)| (Some(name), path)).collect()
            }
            list => convert::<Vec<String>, _>(list)?.into_iter().map(|path| (None, path)).collect(),
        }))
    }
}

/// A group's `tests`: one glob, or a list of globs and tables.
pub(super) enum TestEntries<T> {
    Glob(String),
    List(Vec<Spanned<TestEntry<T>>>),
}

pub(super) enum TestEntry<T> {
    Glob(String),
    Table(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TestEntries<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Shape<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<T> {
            type Value = TestEntries<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a sequence")
            }

            fn visit_str<E>(self, glob: &str) -> Result<Self::Value, E> {
                Ok(TestEntries::Glob(glob.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(TestEntries::List)
            }
        }
        from.deserialize_any(Shape(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TestEntry<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Shape<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<T> {
            type Value = TestEntry<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a glob in quotes, or a table")
            }

            fn visit_str<E>(self, glob: &str) -> Result<Self::Value, E> {
                Ok(TestEntry::Glob(glob.into()))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                T::deserialize(MapAccessDeserializer::new(table)).map(TestEntry::Table)
            }
        }
        from.deserialize_any(Shape(PhantomData))
    }
}
