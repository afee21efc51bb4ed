//! Tries input against the known sections without applying it, for consoles and tools.

use std::collections::BTreeMap;

use super::{Config, ConfigError, Layer, Patch};
use crate::codec::{CodecError, Node, same_name};

impl Config {
    /// Like [`set`](Self::set), for a console: an unknown key or a wrong value is refused at once.
    pub fn try_set(&mut self, key: &str, value: &str) -> Result<(), ConfigError> {
        let mut trial = Self { patches: Vec::new(), ..self.clone() };
        trial.add_argument(Layer::CommandLine, key, value, "");
        trial.check_unknown()?;
        trial.understood()?;
        self.set(key, value);
        Ok(())
    }

    /// What a file means to the sections known here, without applying it: each section that it
    /// mentions, with its defaults and in the usual spelling. Other sections stay as written,
    /// unless they look like a slip.
    #[doc(hidden)]
    pub fn explain(&self, bytes: &[u8], file: &str) -> Result<Node, ConfigError> {
        let mut trial = Self { patches: Vec::new(), ..self.clone() };
        trial.load_yaml(bytes, file)?;
        let names = trial.patches.iter().map(Patch::name);
        let foreign = names.filter(|name| self.likely_meant(name).is_none()).map(str::to_owned);
        trial.ignored.extend(foreign.collect::<Vec<_>>());
        trial.check_unknown()?;
        Ok(trial.understood()?)
    }

    fn understood(&self) -> Result<Node, CodecError> {
        let mut sections = BTreeMap::new();
        for written in self.patches.iter().map(Patch::name) {
            let (name, content) = match self.known.iter().find(|(name, _)| same_name(name, written))
            {
                Some((name, section)) => {
                    let content =
                        (section.understand)(&self.merged(name, section.defaults.clone()));
                    (*name, content.map_err(|error| error.inside(name))?)
                }
                None => (written, self.merged(written, Node::default())),
            };
            sections.insert(name, content);
        }
        Ok(Node::map(sections.into_iter().map(|(name, content)| (Node::text(name), content))))
    }
}
