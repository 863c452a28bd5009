//! `choix_de`, `victoire_de` and `match_nul`.

use super::Site;
use crate::eval::data::{Line, Printer, Value};
use crate::eval::input::are_numbers;
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::numerals::first_word;
use crate::eval::stop::{Halt, Run};
use crate::eval::watcher::{Asked, Choice, Event};
use crate::eval::{Offer, Surroundings, Typist};

/// A longer move is chosen by its number.
const NAME_BYTES: usize = 10_000;

impl Machine<'_> {
    /// The first argument.
    fn player(&self, site: &Site, value: &Value) -> Run<u32> {
        value
            .as_player()
            .ok_or_else(|| self.mismatch(wanted::A_PLAYER, value, site.arguments[0]))
    }

    pub(super) fn choose_move(&mut self, site: &Site, player: &Value, moves: &Value) -> Run<Value> {
        let (span, player) = (site.span, self.player(site, player)?);
        let moves = self.items(moves, site.arguments[1])?;
        if moves.is_empty() {
            return Err(messages::no_move(span, player).into());
        }
        let choice = Choice::new(Asked::Move, span);
        self.emit(Event::Choice(choice))?;
        if let Some(rank) = self.offering(player, &moves, |offer, around| {
            around.input().choose(offer, span)
        })? {
            return Ok(moves[rank].clone());
        }
        loop {
            let line = self
                .input_line(choice)?
                .ok_or_else(|| messages::no_move_typed(span, player))?;
            match self.offering(player, &moves, |offer, around| {
                typed_move(offer, &line, around.world())
            }) {
                Ok((rank, rest)) => {
                    self.state.unread = rest;
                    return Ok(moves[rank].clone());
                }
                Err(problem) if line.trimmed().is_empty() || self.world().ask_again(&problem) => {
                    self.step(span)?
                }
                Err(problem) => return Err(messages::wrong_move(span, problem).into()),
            }
        }
    }

    fn offering<T>(
        &mut self,
        player: u32,
        moves: &[Value],
        ask: impl FnOnce(&Offer, &mut Surroundings) -> T,
    ) -> T {
        let name = |rank: usize| {
            let mut printer = Printer::new(self.program, &self.state, String::new(), NAME_BYTES);
            printer.value(&moves[rank]);
            printer.text
        };
        let offer = Offer {
            player,
            count: moves.len(),
            name: &name,
        };
        ask(&offer, &mut self.around)
    }

    /// Without a winner, it is a draw.
    pub(super) fn end_game(&mut self, site: &Site, winner: Option<&Value>) -> Run<Value> {
        match winner.map(|winner| self.player(site, winner)).transpose()? {
            Some(player) => {
                self.emit(Event::Won(player))?;
                self.output(&messages::has_won(player), site.span)?
            }
            None => self.output(messages::TIE, site.span)?,
        }
        Err(Halt::Ended.into())
    }
}

/// The move that a line names and what is left of the line, or else what is wrong with it.
fn typed_move(
    offer: &Offer,
    line: &Line,
    typist: &mut dyn Typist,
) -> Result<(usize, Option<Line>), String> {
    let whole = offer.rank_of(line).map(|rank| (rank, None));
    // `echo 1 3 1 | algo …`, as for `lire`.
    let first_number = || {
        let (word, rest) = first_word(line.trimmed());
        let is_piped_numbers = !typist.is_interactive() && are_numbers(line);
        let rank = offer.rank_of(word).filter(|_| is_piped_numbers)?;
        Some((rank, line.from(rest.trim_start())))
    };
    whole
        .or_else(first_number)
        .ok_or_else(|| messages::not_a_move(line, &offer.summary()))
}
