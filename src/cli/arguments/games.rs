//! The options of searches and of games.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use allumette::tools::Limits;
use allumette::tools::game::{Referee, Seats, Thinking};
use allumette::tools::search::{self, Options};
use clap::Args;

use super::{LimitOptions, SetOptions};
use crate::cli::{Refusal, console};

#[derive(Args)]
pub struct SolveArguments {
    /// Les règles du jeu
    #[arg(value_name = "FICHIER")]
    pub file: PathBuf,
    /// Arrête la recherche après N états
    #[arg(long, value_name = "N")]
    pub max_states: Option<usize>,
    #[command(flatten)]
    pub search: SearchOptions,
    #[command(flatten)]
    pub referee: RefereeOptions,
    /// Écrit le rapport en JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SimulateArguments {
    /// Le programme
    #[arg(value_name = "FICHIER")]
    pub file: PathBuf,
    /// Le nombre de parties (1000 par défaut)
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// Rejoue toujours les mêmes parties
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub computer: ComputerOptions,
    #[command(flatten)]
    pub search: SearchOptions,
    #[command(flatten)]
    pub referee: RefereeOptions,
    /// Écrit le rapport en JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SearchOptions {
    #[command(flatten)]
    pub inputs: InputOptions,
    /// Impose les premières entrées ou les premiers coups, par exemple 1,2
    #[arg(
        long,
        value_name = "LISTE",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pub first: Vec<String>,
    #[command(flatten)]
    pub set: SetOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
    /// Autorise aussi à lire les fichiers de ce dossier
    #[arg(long, value_name = "DOSSIER")]
    pub allow_dir: Vec<PathBuf>,
}

#[derive(Args)]
pub struct InputOptions {
    /// Les valeurs à essayer à chaque « lire », par exemple 0..4 ou oui,non
    #[arg(long, value_name = "VALEURS", allow_hyphen_values = true)]
    pub inputs: Option<String>,
}

#[derive(Args)]
pub struct RefereeOptions {
    /// Dit qui doit jouer à chaque « lire », par exemple "1 + i mod 2"
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    pub player: Option<String>,
    /// Les mots qui annoncent la victoire du joueur 1 ; une seconde fois, ceux du joueur 2
    #[arg(long, value_name = "TEXTE", allow_hyphen_values = true)]
    pub wins: Vec<String>,
}

#[derive(Args)]
pub struct ComputerOptions {
    /// Fait jouer l'ordinateur pour ces joueurs : 1, 2 ou 1,2
    #[arg(long, value_name = "JOUEURS", value_delimiter = ',')]
    pub pc: Vec<u32>,
    /// Le laisse examiner N positions par coup, plutôt qu'environ une seconde
    #[arg(long, value_name = "N")]
    pub think: Option<usize>,
}

impl SearchOptions {
    pub fn for_program(
        &self,
        program: &Path,
        max_states: Option<usize>,
    ) -> Result<Options, Refusal> {
        let options = self
            .inputs
            .for_program(Some(program), self.limits, &self.allow_dir)?;
        Ok(Options {
            first: self
                .first
                .iter()
                .map(|input| input.trim().to_owned())
                .collect(),
            max_states: max_states.map_or(options.max_states, |most| most.min(u32::MAX as usize)),
            ..options
        })
    }
}

impl InputOptions {
    pub fn for_program(
        &self,
        program: Option<&Path>,
        limits: LimitOptions,
        allowed: &[PathBuf],
    ) -> Result<Options, Refusal> {
        let inputs = self
            .inputs
            .as_deref()
            .map(search::parse_inputs)
            .transpose()?;
        Ok(Options {
            inputs: inputs.unwrap_or_default(),
            first: vec![],
            max_states: search::DEFAULT_STATES,
            limits: limits.or(Limits {
                steps: search::DEFAULT_STEPS,
                ..Limits::default()
            }),
            files: Rc::new(console::folder_of(program, allowed)),
        })
    }
}

impl RefereeOptions {
    pub fn referee(&self) -> Result<Referee, Refusal> {
        Referee::new(self.player.clone(), &self.wins)
    }
}

impl ComputerOptions {
    pub fn seats(&self) -> Result<Seats, Refusal> {
        if self.pc.contains(&0) {
            return Err(
                Refusal::new("il n'y a pas de joueur 0").hint("écrivez --pc 1, --pc 2 ou --pc 1,2")
            );
        }
        Ok(Seats {
            players: self.pc.clone(),
            thinking: Thinking(self.think),
        })
    }
}
