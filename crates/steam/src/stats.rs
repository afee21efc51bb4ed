//! Achievements and stats, and when they are stored.

use std::time::Duration;

use crate::connector::Stat;
use crate::error::{Result, SteamError};
use crate::text::CText;
use crate::{Steam, SteamEvent, SteamRequest};

/// Valve limits the rate of stores, and asks for minutes between them.
const STORE_AFTER: Duration = Duration::from_secs(60);
/// Steam announces an achievement only once it is stored, so those wait less.
const SHORTEST_GAP: Duration = Duration::from_secs(2);
/// `k_EResultInvalidParam`: a stat broke its constraints, and Steam has put its own value back.
const REVERTED: u32 = 8;

/// `k_cchStatNameMax`.
type Name = CText<128>;

#[derive(Default)]
pub(crate) struct Stats {
    is_unsaved: bool,
    is_urgent: bool,
    due: Option<Duration>,
    not_before: Duration,
    /// Names that have been complained of.
    undefined: Vec<String>,
}

fn achievement(name: &str) -> Result<Name> {
    Name::name("an achievement's name", name)
}

fn stat(name: &str) -> Result<Name> {
    Name::name("a stat's name", name)
}

/// # Achievements and stats
///
/// Names are the API names from the Steamworks site. With no Steam, nothing is kept.
impl Steam {
    /// Unlocks an achievement, and stores it at once. Repeating it costs only a look-up.
    pub fn unlock(&mut self, name: &str) -> Result {
        self.set_achievement(name, true)
    }

    /// Takes an achievement back, for testing.
    pub fn relock(&mut self, name: &str) -> Result {
        self.set_achievement(name, false)
    }

    /// Whether the player has an achievement.
    pub fn is_unlocked(&self, name: &str) -> bool {
        achievement(name)
            .is_ok_and(|name| self.connector.achievement(name.as_c_str()) == Some(true))
    }

    /// Has Steam show a notice such as "10 of 50" for a locked achievement, and unlocks it when
    /// `done` reaches `total`. Call it at milestones: each call is a notice.
    pub fn show_progress(&mut self, name: &str, done: u32, total: u32) -> Result {
        if done >= total {
            return self.unlock(name);
        }
        let checked = achievement(name)?;
        match self.connector.achievement(checked.as_c_str()) {
            Some(false) if done > 0 => {
                self.connector.show_progress(checked.as_c_str(), done, total);
            }
            Some(_) => {}
            None => self.undefined(SteamRequest::SetAchievement, "achievement", name),
        }
        Ok(())
    }

    /// An integer stat.
    pub fn stat(&self, name: &str) -> Option<i32> {
        match self.connector.stat(stat(name).ok()?.as_c_str())? {
            Stat::Integer(value) => Some(value),
            Stat::Float(_) => None,
        }
    }

    /// A floating-point stat.
    pub fn float_stat(&self, name: &str) -> Option<f32> {
        match self.connector.stat(stat(name).ok()?.as_c_str())? {
            Stat::Float(value) => Some(value),
            Stat::Integer(_) => None,
        }
    }

    /// Changes an integer stat. It is stored within a minute, and when the game ends.
    pub fn set_stat(&mut self, name: &str, value: i32) -> Result {
        self.change_stat(name, Stat::Integer(value))
    }

    /// Adds to an integer stat, stopping at the type's limits.
    pub fn add_stat(&mut self, name: &str, amount: i32) -> Result {
        self.set_stat(name, self.stat(name).unwrap_or(0).saturating_add(amount))
    }

    /// Changes a floating-point stat.
    pub fn set_float_stat(&mut self, name: &str, value: f32) -> Result {
        if !value.is_finite() {
            return Err(SteamError::invalid("a stat's value", format!("is {value} for `{name}`")));
        }
        self.change_stat(name, Stat::Float(value))
    }

    /// Stores what has changed without waiting for the minute, as at the end of a level.
    pub fn store_stats(&mut self) {
        self.stats.is_urgent |= self.stats.is_unsaved;
    }

    fn set_achievement(&mut self, name: &str, unlocked: bool) -> Result {
        let checked = achievement(name)?;
        if self.connector.achievement(checked.as_c_str()) == Some(unlocked) {
            return Ok(());
        }
        if self.connector.set_achievement(checked.as_c_str(), unlocked) {
            (self.stats.is_unsaved, self.stats.is_urgent) = (true, true);
        } else {
            self.undefined(SteamRequest::SetAchievement, "achievement", name);
        }
        Ok(())
    }

    fn change_stat(&mut self, name: &str, value: Stat) -> Result {
        let checked = stat(name)?;
        if self.connector.stat(checked.as_c_str()) == Some(value) {
            return Ok(());
        }
        match (self.connector.set_stat(checked.as_c_str(), value), value) {
            (true, _) => self.stats.is_unsaved = true,
            (_, Stat::Integer(_)) => self.undefined(SteamRequest::SetStat, "integer stat", name),
            (_, Stat::Float(_)) => self.undefined(SteamRequest::SetStat, "float stat", name),
        }
        Ok(())
    }

    fn undefined(&mut self, request: SteamRequest, kind: &'static str, name: &str) {
        if self.is_available() && !self.stats.undefined.iter().any(|known| known == name) {
            self.stats.undefined.push(name.to_owned());
            self.fail(request, SteamError::Undefined { kind, name: name.to_owned() });
        }
    }

    pub(crate) fn store_stats_if_due(&mut self, now: Duration) {
        let stats = &mut self.stats;
        if !stats.is_unsaved {
            return;
        }
        let due = *stats.due.get_or_insert(now + STORE_AFTER);
        if (stats.is_urgent || now >= due) && now >= stats.not_before {
            (stats.is_unsaved, stats.is_urgent, stats.due) = (false, false, None);
            stats.not_before = now + SHORTEST_GAP;
            if !self.connector.store_stats() {
                self.hear_stored(Err(SteamError::Offline), now);
            }
        }
    }

    pub(crate) fn store_unsaved_stats(&mut self) {
        if std::mem::take(&mut self.stats.is_unsaved) {
            self.connector.store_stats();
        }
    }

    pub(crate) fn hear_stored(&mut self, result: Result, now: Duration) {
        let Err(error) = result else { return self.events.push_back(SteamEvent::StatsStored) };
        if !matches!(error, SteamError::Refused { code: REVERTED, .. }) {
            self.stats.is_unsaved = true;
            self.stats.due.get_or_insert(now + STORE_AFTER);
        }
        self.fail(SteamRequest::StoreStats, error);
    }
}
