//! Toolchains for a judge on another machine, whose word on this host's files is not taken.

use std::path::PathBuf;
use std::sync::Arc;

use futures::future::BoxFuture;
use judge_exec::{Executor, Installed, SYSTEM_PATHS, Store, Toolchains, Wish};
use judge_problem::LanguageSettings;

use super::toolchain::{inspect, is_system};
use super::{Language, Languages};
use crate::JudgeError;
use crate::engine::ensure_unseen;

impl Language {
    pub(super) fn wish(&self) -> Wish {
        let mut wish = Wish::default();
        wish.language.clone_from(&self.id);
        (wish.builder, wish.runner) = (self.build_command().first().cloned(), self.run_command().first().cloned());
        let settings = self.settings.clone();
        (wish.version, wish.env, wish.expose) = (settings.version, settings.build_env, settings.expose);
        wish
    }
}

/// This host's toolchains. A wish may name any program that every box sees anyway. All else that touches the host,
/// which is other programs, `expose` and `locate`, has to be in this host's own table of languages.
pub struct HostToolchains {
    languages: Arc<Languages>,
    store: Arc<Store>,
    executor: Arc<dyn Executor>,
}

impl HostToolchains {
    pub fn new(languages: Arc<Languages>, store: Arc<Store>, executor: Arc<dyn Executor>) -> Result<Self, JudgeError> {
        ensure_unseen(executor.tier(), store.folder(), SYSTEM_PATHS.iter().map(std::path::Path::new))?;
        Ok(Self { languages, store, executor })
    }

    fn vet(&self, wish: &Wish) -> Result<Language, String> {
        let id = &wish.language;
        let wanted = [&wish.builder, &wish.runner].into_iter().flatten();
        let wanted: Vec<&String> = wanted.filter(|name| is_on_host(name)).collect();
        let has = |language: &Language, name: &String| language.programs().any(|own| own == name);
        let own = self.languages.iter().find(|language| language.id == *id);
        let own = own.or_else(|| self.languages.iter().find(|language| wanted.iter().any(|name| has(language, name))));
        let base = own.map(|own| own.settings.clone()).unwrap_or_default();
        let mend = format!("give the worker a judge.toml with this [languages.{id}]");

        if let Some(name) = wanted.iter().find(|name| !own.is_some_and(|own| has(own, name)) && !is_in_every_box(name))
        {
            return Err(format!("`{name}` is not among the system's programs; install it there, or {mend}"));
        }
        let allowed = base.expose.unwrap_or_default();
        if let Some(path) = wish.expose.iter().flatten().find(|path| !allowed.contains(path)) {
            return Err(format!("a worker exposes `{path}` only on its own say; {mend}"));
        }
        let mut settings = LanguageSettings::default();
        let command = |program: &Option<String>| program.clone().map(|program| vec![program]);
        (settings.build, settings.run) = (command(&wish.builder), command(&wish.runner));
        (settings.version, settings.build_env, settings.expose) =
            (wish.version.clone(), wish.env.clone(), wish.expose.clone());
        (settings.name, settings.locate, settings.install) = (base.name, base.locate, base.install);
        Ok(Language::new(id, settings))
    }
}

impl Toolchains for HostToolchains {
    fn find<'a>(&'a self, wish: &'a Wish) -> BoxFuture<'a, Result<Result<Installed, String>, judge_exec::Error>> {
        Box::pin(async move {
            Ok(match self.vet(wish) {
                Ok(language) => inspect(&*self.executor, &self.store, Arc::new(language), None)
                    .await
                    .map_err(|error| error.to_string()),
                Err(why) => Err(why),
            })
        })
    }
}

/// Whether a command's first word is a program of the host, and not a file in the box.
pub(super) fn is_on_host(word: &str) -> bool {
    !word.starts_with(['.', '{'])
}

fn is_in_every_box(name: &str) -> bool {
    let is_inside = |found: PathBuf| is_system(&found) && found.canonicalize().is_ok_and(|real| is_system(&real));
    which::which(name).is_ok_and(is_inside)
}
