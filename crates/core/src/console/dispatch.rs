//! Running a typed line: at once if it is outside the simulation, and else through the journal.

use serde::{Deserialize, Serialize};

use super::arguments::split_word;
use super::{Arguments, Console, Handler, Listener, STOCK};
use crate::codec::same_name;
use crate::loop_config::LoopConfig;
use crate::{Command, ConfigSection, Cx, Error, Owner, Pump, Result, nearest};

const MAX_LINE: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Line(String);

impl Command for Line {
    const NAME: &'static str = "core.console";
}

pub(crate) fn run_typed(pump: &mut Pump) {
    for line in std::mem::take(&mut pump.console.typed) {
        if let Err(error) = typed(pump, line.trim()) {
            pump.console.reply(error, true);
        }
    }
}

pub(crate) fn run_journalled(pump: &mut Pump) {
    let lines: Vec<Line> = pump.journal().entries().collect();
    for Line(line) in lines {
        if pump.launch().is_replay() {
            let tick = pump.tick();
            pump.console.print(format_args!("tick {tick}: {line}"));
        }
        let done = match split_word(&line) {
            (name, words) if same_name(name, "set") => set(pump, words),
            (name, words) => call(pump, name, words, false),
        };
        if let Err(error) = done {
            pump.console.reply(error, true);
        }
    }
}

fn typed(pump: &mut Pump, line: &str) -> Result {
    if line.len() > MAX_LINE {
        return Err(Error::msg(format!("a command has at most {MAX_LINE} bytes")));
    }
    let (name, words) = split_word(line);
    let stock = STOCK.iter().map(|(usage, _)| *usage).find(|usage| is_named(usage, name));
    if let Some(usage) = stock {
        Arguments::new(usage, words)?;
    }
    match stock.map(|usage| split_word(usage).0) {
        Some("help") => help(&mut pump.console),
        Some("get") => get(pump, words)?,
        Some(_) => typed_set(pump, line, words)?,
        None if name.is_empty() => {}
        None => {
            let Handler { owner, usage, .. } = *find(&pump.console, name, true)?;
            if owner.is_presentation() {
                return call(pump, name, words, true);
            }
            Arguments::new(usage, words)?;
            submit(pump, line)?;
        }
    }
    Ok(())
}

fn is_named(usage: &str, name: &str) -> bool {
    same_name(split_word(usage).0, name)
}

/// The latest command of this name. A tick must not find those outside the simulation.
fn find<'a>(console: &'a Console, name: &str, presentation: bool) -> Result<&'a Handler> {
    let mut named = console.handlers.iter().filter(|handler| is_named(handler.usage, name));
    named.rfind(|handler| presentation || !handler.owner.is_presentation()).ok_or_else(|| {
        let near = nearest(name, console.commands().map(|(usage, _)| split_word(usage).0));
        let advice =
            near.map_or("`help` lists them".into(), |near| format!("did you mean `{near}`?"));
        Error::msg(format!("there is no command `{name}` just now; {advice}"))
    })
}

fn call(pump: &mut Pump, name: &str, words: &str, presentation: bool) -> Result {
    let handler = find(&pump.console, name, presentation)?;
    let (owner, run) = (handler.owner, handler.run.clone());
    let mut words = Arguments::new(handler.usage, words)?;
    enter(pump, owner, |module, cx| run.borrow_mut()(module, cx, &mut words))
}

/// Gives an error as it is, since whoever typed the line knows where it came from.
fn enter(
    pump: &mut Pump,
    owner: Owner,
    run: impl FnOnce(&mut dyn std::any::Any, &mut Cx) -> Result,
) -> Result {
    let mut result = Ok(());
    pump.enter_any(owner, |module, cx| {
        result = run(module, cx);
        Ok(())
    })?;
    result
}

fn submit(cx: &mut Cx, line: &str) -> Result {
    if cx.launch().is_replay() {
        return Err(Error::msg("that would change the simulation, which a replay cannot do"));
    }
    cx.submit(&Line(line.into()));
    if cx.time().is_paused() {
        cx.console.print("this waits for the next tick");
    }
    Ok(())
}

fn help(console: &mut Console) {
    let list = console.commands().map(|(usage, help)| format!("{usage}\t{help}\n"));
    let list: String = list.collect();
    console.print(list);
}

fn get(cx: &mut Cx, part: &str) -> Result {
    let (keys, part) = (cx.launch.config.keys(), part.to_lowercase());
    let mut matching = keys.iter().filter(|(key, _)| key.contains(&part)).peekable();
    if matching.peek().is_none() {
        let near = nearest(&part, keys.iter().map(|(key, _)| key.as_str()));
        let advice = near.map_or("`get` lists all".into(), |key| format!("did you mean `{key}`?"));
        return Err(Error::msg(format!("no key contains `{part}`; {advice}")));
    }
    matching.for_each(|(key, value)| cx.console.print(format_args!("{key}\t{value}")));
    Ok(())
}

fn section_of(key: &str) -> &str {
    key.split_once('.').map_or(key, |(section, _)| section)
}

fn listeners(console: &Console, key: &str) -> Vec<Listener> {
    let hears = |listener: &&Listener| same_name(listener.section, section_of(key));
    console.listeners.iter().filter(hears).cloned().collect()
}

fn typed_set(pump: &mut Pump, line: &str, words: &str) -> Result {
    let (key, value) = split_word(words);
    pump.launch.config.clone().try_set(key, value)?;
    let listeners = listeners(&pump.console, key);
    let is_heard = !listeners.is_empty() || same_name(section_of(key), LoopConfig::NAME);
    if is_heard && listeners.iter().all(|listener| listener.owner.is_presentation()) {
        set(pump, words)?;
        // The simulation may still read the section later.
        pump.submit(&Line(line.into()));
    } else {
        submit(pump, line)?;
    }
    if !is_heard {
        pump.console.print(format_args!(
            "nothing that is running follows `{}`; it may take --set {key}={value} and a new start",
            section_of(key)
        ));
    }
    Ok(())
}

fn set(pump: &mut Pump, words: &str) -> Result {
    let (key, value) = split_word(words);
    let before = pump.launch.config.clone();
    pump.launch.config.set(key, value);
    let heard = announce(pump, key);
    if heard.is_err() {
        pump.launch.config = before;
        // Those before the one that refused have taken the change.
        announce(pump, key)?;
    }
    heard
}

fn announce(pump: &mut Pump, key: &str) -> Result {
    if same_name(section_of(key), LoopConfig::NAME) {
        LoopConfig::apply(pump)?;
    }
    listeners(&pump.console, key).into_iter().try_for_each(|Listener { owner, hear, .. }| {
        enter(pump, owner, |module, cx| hear.borrow_mut()(module, cx))
    })
}
