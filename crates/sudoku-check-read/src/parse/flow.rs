//! The way of everything that a file shows: sight -> pair -> account.

use super::profile::Profile;
use crate::account::Account;
use crate::account::ledger::Ledger;
use crate::pair::columns::Naming;
use crate::pair::{Entry, Pairing, Sequence};
use crate::problem::{Problem, excerpt};
use crate::record::UncheckedKind;
use crate::sight::{Page, Part, Sighted, Sighting, Weight};
use crate::syntax::value::Node;
use crate::words::roles::Label;
use crate::words::rules;

pub(crate) struct Flow<'a> {
    pub profile: &'a Profile,
    pub ledger: &'a mut Ledger,
    pub sequence: &'a mut Sequence,
}

impl<'a> Flow<'a> {
    pub fn account(&mut self) -> Account<'_> {
        self.profile.account(self.ledger)
    }

    fn pairing(&self) -> Pairing<'a> {
        let Profile { options, rules, tables, .. } = self.profile;
        Pairing::new(options, rules, tables, self.ledger.notes.is_some())
    }

    /// Takes what `read` finds in free text.
    pub fn text<T>(&mut self, read: impl FnOnce(&mut Page<'_>) -> T) -> T {
        let sight = self.profile.sight();
        let mut take = |part: Part<'_>| match part {
            Part::Line(sightings) => self.line(&sightings),
            Part::Value(value, lines) => {
                let count = self.sighted(value, |pairing| pairing.value(value, "", Naming::Keys));
                self.ledger.skipped_lines += if count == 0 { lines as u64 } else { 0 };
            }
            Part::Title(line, text) => self.sequence.title(line, text),
            Part::Label(text) => self.sequence.label(Label::of_text(text)),
            Part::Skipped(lines) => self.ledger.skipped_lines += lines as u64,
        };
        read(&mut Page { sight, take: &mut take })
    }

    /// Takes all that one line shows.
    pub fn line(&mut self, sightings: &[Sighting]) {
        let (habits, mut pairing) = (&self.profile.habits, self.pairing());
        pairing.line(sightings, habits.is_answer_first.or(habits.joint.as_ref().map(|_| false)));
        self.ledger
            .notes
            .iter_mut()
            .for_each(|notes| notes.cells += sightings.iter().map(Sighting::share).sum::<usize>());
        self.close(pairing, |see| {
            sightings.iter().filter(|seen| !seen.is_settled()).for_each(|seen| see("", seen))
        });
    }

    /// Takes a tidy value, which `pair` says how to pair.
    pub fn value(&mut self, key: &str, node: &Node<'_>, pair: impl FnOnce(&mut Pairing<'_>, &Sighted<'_>)) {
        let value = Sighted::of(key, node, self.profile.sight());
        self.sighted(&value, |pairing| pair(pairing, &value));
    }

    /// Takes a whole row or document.
    pub fn document(&mut self, node: &Node<'_>, place: &str, naming: Naming) {
        self.value("", node, |pairing, value| pairing.value(value, place, naming));
    }

    fn sighted(&mut self, value: &Sighted<'_>, pair: impl FnOnce(&mut Pairing<'_>)) -> usize {
        self.ledger
            .notes
            .iter_mut()
            .for_each(|notes| value.visit_open("", &mut |_, seen| notes.cells += seen.share()));
        let mut pairing = self.pairing();
        pair(&mut pairing);
        self.close(pairing, |see| value.visit_open("", &mut |key, seen| see(key, seen)))
    }

    /// Accounts for a piece: its records, and each sighting that `left` shows. Returns the number of records.
    fn close(&mut self, pairing: Pairing<'_>, left: impl FnOnce(&mut dyn FnMut(&str, &Sighting))) -> usize {
        let Pairing { mut entries, titles, objections, rows, .. } = pairing;
        let (least, mut account) = (self.profile.terms.least, self.profile.account(self.ledger));
        entries.retain(|entry| entry.weight >= least);
        left(&mut |key, sighting| account.leftover(key, sighting, &mut entries));
        objections.iter().for_each(|objection| account.leftover("", objection, &mut entries));
        account.ledger.notes.iter_mut().zip(rows).for_each(|(notes, rows)| notes.add_rows(rows));
        titles.into_iter().for_each(|(line, name)| self.sequence.name(line, name));
        let count = entries.len();
        entries.into_iter().filter(|entry| entry.weight >= least).for_each(|entry| self.entry(entry));
        count
    }

    pub fn entry(&mut self, entry: Entry) {
        let (line, mut account) = (entry.record.line, self.profile.account(self.ledger));
        // Amid code or prose, a piece of a board may as well be part of a notation that is not read.
        if let (Err(why), Weight::Near, Weight::Near) =
            (&entry.record.board, entry.weight, account.terms.least)
        {
            return account.loose_end(line, format!("this may be a damaged board: {}", why.cause()).into());
        }
        let mut pass = |entry: Entry| {
            account.ledger.notes.iter_mut().for_each(|notes| notes.entries.push(entry.clone()));
            account.enter(entry.record);
        };
        if let Some(doubt) = self.sequence.push(entry, self.profile.order, &mut pass) {
            account.loose_end(line, doubt);
        }
    }

    /// Takes damage that shows no board, and may hide some.
    pub fn damage(&mut self, line: u64, why: &str) {
        if self.profile.terms.has_boards
            || self.ledger.notes.as_ref().is_some_and(|notes| !notes.entries.is_empty())
        {
            self.entry(Entry::malformed(line, why, Weight::Near));
        }
    }

    /// Ends the file, or a sheet.
    pub fn end(&mut self) {
        let mut account = self.profile.account(self.ledger);
        let Some((line, names)) = self.sequence.end(&mut |entry| account.enter(entry.record)) else { return };
        let is_open = |kind, text| kind != UncheckedKind::Name || !rules::is_among(text, account.rules);
        if let Some(name) =
            names.iter().find(|name| account.terms.has_boards && is_open(name.kind(), name.text()))
        {
            let cause =
                format!("{} may be a rule of the boards before it, and is not checked", excerpt(name.text()));
            account.loose_end(line, Problem::new(cause));
        }
    }
}
