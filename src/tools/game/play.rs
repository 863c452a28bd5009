//! A run in which the computer takes some players' turns, and gives the others hints.

use rustc_hash::FxHashMap;

use super::computer::{Advice, Computer, Outlook, Thinking};
use super::{Game, Remark};
use crate::eval::data::{State, fuel};
use crate::eval::{
    Asked, Choice, Event, Halt, Input, Interpreter, Limits, Offer, Run, Watcher, World,
};
use crate::source::Span;
use crate::tools::run::Finished;
use crate::tools::search::{Digest, KeepGoing, Question, Waiting};

const HINT: &str = "?";
/// A drawn position that computers alone meet so many times would come back for ever.
const REPETITIONS: u32 = 3;

pub trait FrontEnd {
    /// Where the program's own input and output go.
    fn world(&mut self) -> &mut dyn World;
    fn tell(&mut self, remark: Remark);
    /// A line for a `lire` that is not the computer's.
    fn line(&mut self, _asking: Asking, span: Span) -> Run<Option<String>> {
        self.world().read_line(span)
    }
}

/// What a line is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Asking {
    Value,
    /// The program is asking whether the input has ended.
    ValueOrEnd,
    /// Nothing reads it.
    Pause,
}

/// The computer's part in a game.
#[derive(Clone, Default)]
pub struct Seats {
    pub players: Vec<u32>,
    pub thinking: Thinking,
}

/// The limits are those of the whole run, and `keep_going` is asked while the computer thinks.
pub fn play(
    game: &Game,
    seats: &Seats,
    limits: Limits,
    seed: u64,
    front_end: &mut dyn FrontEnd,
    keep_going: KeepGoing,
) -> Finished {
    let mut keep_going = |states| keep_going(states);
    let mut computer = Computer::new(game.runner(&mut keep_going), seats.thinking);
    let interpreter = game.interpreter(limits);
    play_once(
        game,
        &interpreter,
        &seats.players,
        &mut computer,
        seed,
        front_end,
    )
}

/// The interpreter is the game's.
pub(super) fn play_once(
    game: &Game,
    interpreter: &Interpreter,
    players: &[u32],
    computer: &mut Computer,
    seed: u64,
    front_end: &mut dyn FrontEnd,
) -> Finished {
    computer.start_game(seed);
    let mut opponent = Opponent {
        game,
        players,
        computer,
        front_end,
        asked: None,
        offered: None,
        answers_given: 0,
        is_perfect: None,
        has_left_a_question: false,
        met: FxHashMap::default(),
    };
    Finished::of(|state| interpreter.watch(state, &mut opponent))
}

struct Opponent<'o, 'a> {
    game: &'o Game<'o>,
    players: &'o [u32],
    computer: &'o mut Computer<'a>,
    front_end: &'o mut dyn FrontEnd,
    /// The run, as it was when it last asked for a move or a line.
    asked: Option<(Choice, State)>,
    /// The moves of a person's `choix_de`.
    offered: Option<(Question, Vec<String>)>,
    /// The lines and the moves that the front end has given, of which those of `--first` come
    /// first.
    answers_given: usize,
    is_perfect: Option<bool>,
    has_left_a_question: bool,
    /// Since the last thing that the computer did not decide.
    met: FxHashMap<Digest, u32>,
}

impl Opponent<'_, '_> {
    fn advice(&mut self, question: Question) -> Result<Advice, Halt> {
        let (choice, state) = self
            .asked
            .clone()
            .expect("a choice is announced before it is asked");
        let fixed_inputs_used = self.answers_given.min(self.game.options.first.len());
        fuel::aside(|| {
            self.computer
                .advise(&Waiting::new(question, choice, state, fixed_inputs_used))
        })
    }

    /// The rank of the computer's move.
    fn take_turn(
        &mut self,
        question: Question,
        player: u32,
        name: impl Fn(usize) -> String,
    ) -> Run<usize> {
        // A person sees the board while it thinks.
        self.front_end.world().poll()?;
        let Advice {
            rank,
            outlook,
            position,
        } = self.advice(question)?;
        self.asked = None;
        let is_perfect = outlook.is_some();
        if self.is_perfect.replace(is_perfect) != Some(is_perfect) {
            self.front_end.tell(Remark::Method { is_perfect });
        }
        if outlook == Some(Outlook::Draws) {
            let times = self.met.entry(position).or_default();
            *times += 1;
            if *times == REPETITIONS {
                self.front_end.tell(Remark::Endless);
                return Err(Halt::Ended.into());
            }
        }
        self.front_end.tell(Remark::Plays {
            player,
            name: name(rank as usize),
        });
        Ok(rank as usize)
    }

    fn note_other_choice(&mut self) {
        self.met.clear();
        self.computer.end_turn();
    }

    /// What the line that is being read answers, if it is a move.
    fn typed_move(&mut self) -> Option<Question> {
        let (choice, state) = self.asked.as_ref()?;
        let options = &self.game.options;
        if choice.asked == Asked::Move {
            return self.offered.as_ref().map(|(question, _)| *question);
        } else if options.inputs.is_empty() || self.answers_given < options.first.len() {
            return None;
        }
        match self.computer.runner.question_at(*choice, state) {
            Ok(question) => Some(question),
            Err(error) => {
                if !std::mem::replace(&mut self.has_left_a_question, true) {
                    self.front_end.tell(Remark::CannotThink(error.message));
                }
                None
            }
        }
    }

    fn asking(&self) -> Asking {
        match &self.asked {
            Some((choice, _)) if choice.asked == Asked::LineOrEnd => Asking::ValueOrEnd,
            Some((choice, state)) if self.computer.runner.is_pause(*choice, state) => Asking::Pause,
            _ => Asking::Value,
        }
    }

    fn names(&self, question: Question) -> &[String] {
        match &self.offered {
            Some((offered, names)) if *offered == question => names,
            _ => &self.game.options.inputs,
        }
    }

    fn hint(&mut self, question: Question) -> Run<()> {
        let remark = match self.advice(question) {
            Ok(Advice { rank, outlook, .. }) => Remark::Hint {
                name: self.names(question)[rank as usize].clone(),
                outlook,
            },
            Err(Halt::Error(error)) => Remark::CannotThink(error.message),
            Err(halt) => return Err(halt.into()),
        };
        self.front_end.tell(remark);
        Ok(())
    }
}

impl Watcher for Opponent<'_, '_> {
    fn world(&mut self) -> &mut dyn World {
        self.front_end.world()
    }

    fn input(&mut self) -> &mut dyn Input {
        self
    }

    fn watch(&mut self, event: Event, state: &mut State) -> Run<()> {
        match event {
            Event::Choice(choice) if choice.asked == Asked::Draw => self.note_other_choice(),
            Event::Choice(choice) => self.asked = Some((choice, state.copy(choice.span)?)),
            _ => {}
        }
        Ok(())
    }
}

impl Input for Opponent<'_, '_> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        let typed_move = self.typed_move();
        if let Some(question @ Question::Input { player, .. }) = typed_move
            && self.players.contains(&player)
        {
            let inputs = &self.game.options.inputs;
            let rank = self.take_turn(question, player, |rank| inputs[rank].clone())?;
            return Ok(Some(inputs[rank].clone()));
        }
        self.note_other_choice();
        let asking = self.asking();
        loop {
            let line = self.front_end.line(asking, span)?;
            let asks_for_hint = line.as_deref().map(str::trim) == Some(HINT);
            match typed_move {
                Some(question)
                    if asks_for_hint && !self.names(question).iter().any(|name| name == HINT) =>
                {
                    self.hint(question)?
                }
                _ => {
                    self.answers_given += 1;
                    return Ok(line);
                }
            }
        }
    }

    fn choose(&mut self, offer: &Offer, span: Span) -> Run<Option<usize>> {
        let question = Question::Move {
            player: offer.player,
            count: offer.count,
        };
        let is_fixed = self.answers_given < self.game.options.first.len();
        if self.players.contains(&offer.player) && !is_fixed {
            return self.take_turn(question, offer.player, offer.name).map(Some);
        }
        self.note_other_choice();
        let chosen = self.front_end.world().choose(offer, span)?;
        self.answers_given += usize::from(chosen.is_some());
        self.offered = chosen
            .is_none()
            .then(|| (question, (0..offer.count).map(offer.name).collect()));
        Ok(chosen)
    }
}
