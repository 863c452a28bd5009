//! The command line, with its help and its errors in French.

pub mod completions;
mod games;
mod settings;

use std::path::PathBuf;

use allumette::tools::Limits;
use allumette::tools::limits::MEGABYTE;
use allumette::tools::text::nearest;
use clap::error::{ContextKind, ErrorKind};
use clap::{
    Arg, ArgAction, ArgGroup, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum,
};

use super::Refusal;

pub use games::{
    ComputerOptions, InputOptions, RefereeOptions, SearchOptions, SimulateArguments, SolveArguments,
};
pub use settings::SetOptions;

/// Exécute du pseudo-code français tel qu'on l'écrit. Sans argument, ouvre une session interactive.
#[derive(Parser)]
#[command(name = "algo", version, args_conflicts_with_subcommands = true)]
#[command(override_usage = "algo [FICHIER] [OPTIONS]\n        algo COMMANDE …")]
#[command(
    after_help = "« algo aide MOT » explique un mot du langage, par exemple : algo aide pour\n\nCodes de sortie : 0 terminé, 1 erreur en cours d'exécution, 2 programme ou commande refusés, 130 Ctrl-C."
)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunArguments,
    /// Suit ce fichier de notation plutôt que le notation.toml le plus proche
    #[arg(long, global = true, value_name = "FICHIER")]
    pub notation: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Exécute un programme
    Run(RunArguments),
    /// Cherche les erreurs sans exécuter
    Check(CheckArguments),
    /// Essaie toutes les entrées et tous les tirages
    Explore(ExploreArguments),
    /// Dit qui gagne un jeu, et comment
    Solve(SolveArguments),
    /// Joue beaucoup de parties, et compte leurs fins
    Simulate(SimulateArguments),
    /// Dresse le tableau de trace d'une exécution
    Trace(TraceArguments),
    /// Exécute pas à pas, en avant et en arrière
    Debug(DebugArguments),
    /// Corrige des copies d'après un exercice
    Test(TestArguments),
    /// Indente et espace des programmes
    Fmt(FormatArguments),
    /// Traduit un programme en Python, ou dessine son algorigramme
    Export(ExportArguments),
    /// Donne la liste des programmes fournis, ou les écrit dans un dossier
    Exemples {
        /// Où les écrire. Aucun fichier n'y est remplacé
        #[arg(value_name = "DOSSIER")]
        folder: Option<PathBuf>,
    },
    /// Renseigne un éditeur : erreurs, couleurs, complétion
    Lsp {
        /// Many editors pass it. There is no other way to talk.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Écrit le script qui complète cette commande avec la touche Tab
    Completions {
        /// bash, zsh, fish, powershell ou elvish
        #[arg(value_name = "SHELL")]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("program").args(["file", "code"]).multiple(true))]
pub struct RunArguments {
    /// Le programme, ou - pour l'entrée standard
    #[arg(value_name = "FICHIER")]
    pub file: Option<PathBuf>,
    /// Exécute ce code plutôt qu'un fichier
    #[arg(
        short = 'e',
        value_name = "CODE",
        conflicts_with = "file",
        allow_hyphen_values = true
    )]
    pub code: Option<String>,
    /// Reste ensuite en session interactive, avec les variables du programme
    #[arg(short = 'i', conflicts_with = "pc")]
    pub interactive: bool,
    /// Tape cette ligne à la place du clavier. À répéter pour chaque ligne
    #[arg(
        long,
        value_name = "LIGNE",
        allow_hyphen_values = true,
        requires = "program",
        conflicts_with = "interactive"
    )]
    pub typed: Vec<String>,
    #[command(flatten)]
    pub options: RunOptions,
    #[command(flatten)]
    pub computer: ComputerOptions,
    #[command(flatten)]
    pub inputs: InputOptions,
    #[command(flatten)]
    pub referee: RefereeOptions,
}

impl RunArguments {
    pub fn is_interactive(&self) -> bool {
        self.interactive || self.file.is_none() && self.code.is_none()
    }
}

#[derive(Args, Clone)]
pub struct RunOptions {
    /// Rejoue toujours les mêmes tirages
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Impose les premiers tirages, par exemple 1,0,2
    #[arg(
        long,
        value_name = "LISTE",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pub draws: Vec<i64>,
    #[command(flatten)]
    pub set: SetOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
    /// Autorise aussi les fichiers de ce dossier
    #[arg(long, value_name = "DOSSIER")]
    pub allow_dir: Vec<PathBuf>,
}

#[derive(Args, Clone, Copy)]
pub struct LimitOptions {
    /// Arrête le programme après N pas (tours de boucle et appels)
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
    /// Limite la mémoire des valeurs, en Mo
    #[arg(long, value_name = "MO")]
    pub max_memory: Option<usize>,
}

impl LimitOptions {
    pub fn or(self, defaults: Limits) -> Limits {
        let memory = self.max_memory.map_or(defaults.memory, |megabytes| {
            megabytes.saturating_mul(MEGABYTE)
        });
        Limits {
            steps: self.max_steps.unwrap_or(defaults.steps),
            memory,
            ..defaults
        }
        .within_reach()
    }
}

#[derive(Args)]
pub struct CheckArguments {
    /// Les programmes
    #[arg(value_name = "FICHIER", required = true)]
    pub files: Vec<PathBuf>,
    /// Dit dans quelle notation chaque fichier est lu, et pourquoi
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,
    /// Corrige dans le fichier les fautes qui n'ont qu'une correction possible
    #[arg(long)]
    pub fix: bool,
    /// Écrit les problèmes en JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ExploreArguments {
    /// Le programme
    #[arg(value_name = "FICHIER")]
    pub file: PathBuf,
    /// Calcule la chance de finir en écrivant ce texte après le dernier choix
    #[arg(long, value_name = "TEXTE", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Arrête la recherche après N états
    #[arg(long, value_name = "N")]
    pub max_states: Option<usize>,
    #[command(flatten)]
    pub search: SearchOptions,
    /// Écrit le rapport en JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct TraceArguments {
    /// Le programme
    #[arg(value_name = "FICHIER")]
    pub file: PathBuf,
    /// Les variables à montrer, par exemple N,Nall
    #[arg(long, value_name = "NOMS", value_delimiter = ',')]
    pub vars: Vec<String>,
    /// text (par défaut), markdown, latex, csv ou json
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<TableFormat>,
    /// Ne garde que les lignes où une variable montrée change
    #[arg(long)]
    pub changes: bool,
    /// Laisse les cases vides, pour un tableau à remplir
    #[arg(long)]
    pub blank: bool,
    /// Coupe le tableau après N lignes (1000 par défaut)
    #[arg(long, value_name = "N")]
    pub max_rows: Option<usize>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum TableFormat {
    #[default]
    Text,
    Markdown,
    Latex,
    Csv,
    Json,
}

#[derive(Args)]
pub struct DebugArguments {
    /// Le programme
    #[arg(value_name = "FICHIER")]
    pub file: PathBuf,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Args)]
pub struct TestArguments {
    /// Les cas à essayer, au format TOML
    #[arg(value_name = "EXERCICE")]
    pub exercise: PathBuf,
    /// Les copies : des fichiers, ou des dossiers de fichiers .algo, .alg ou .txt
    #[arg(value_name = "COPIE", required = true)]
    pub copies: Vec<PathBuf>,
    /// Montre aussi le détail des cas cachés
    #[arg(long)]
    pub reveal: bool,
    /// text (par défaut), markdown, latex, csv ou json
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<TableFormat>,
    #[command(flatten)]
    pub set: SetOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
}

#[derive(Args)]
pub struct FormatArguments {
    /// Les programmes à réécrire, ou - pour lire l'entrée standard
    #[arg(value_name = "FICHIER", required = true)]
    pub files: Vec<PathBuf>,
    /// Réécrit aussi les mots et les signes dans la notation du livre
    #[arg(long)]
    pub normalize: bool,
    /// Ne change rien, et sort avec le code 1 s'il y aurait un changement
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub struct ExportArguments {
    /// python, svg ou mermaid
    #[arg(value_name = "FORMAT")]
    pub format: ExportFormat,
    /// Le programme
    #[arg(value_name = "FICHIER")]
    pub file: PathBuf,
    /// Ne dessine que cette fonction, ou avec « principal » le programme principal
    #[arg(long, value_name = "NOM")]
    pub routine: Option<String>,
    /// Écrit dans ce fichier plutôt qu'à l'écran
    #[arg(short = 'o', long = "output", value_name = "SORTIE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ExportFormat {
    Python,
    Svg,
    Mermaid,
}

/// What was asked, or the help or version text to show.
pub enum Request {
    Do(Box<CommandLine>),
    Show(String),
}

fn command() -> clap::Command {
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version)
        .help("Affiche la version");
    in_french(
        CommandLine::command()
            .disable_version_flag(true)
            .arg(version),
    )
    .subcommand_help_heading("Commandes")
    .disable_help_subcommand(true)
    .mut_subcommands(|command| {
        let operands = command.get_positionals().map(|operand| {
            let name = operand.get_value_names().unwrap_or_default().join(" ");
            if matches!(operand.get_action(), ArgAction::Append) {
                name + "…"
            } else if !operand.is_required_set() {
                format!("[{name}]")
            } else {
                name
            }
        });
        let usage = format!(
            "algo {} {}[OPTIONS]",
            command.get_name(),
            operands.map(|name| name + " ").collect::<String>()
        );
        in_french(command).override_usage(usage)
    })
}

fn parse_words() -> Result<CommandLine, clap::Error> {
    CommandLine::from_arg_matches(&command().try_get_matches()?)
}

pub fn parse() -> Result<Request, Refusal> {
    match parse_words() {
        Ok(line) => Ok(Request::Do(line.into())),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
            ) =>
        {
            Ok(Request::Show(french_colons(&error.to_string())))
        }
        Err(error) => Err(translate(&error)),
    }
}

fn in_french(command: clap::Command) -> clap::Command {
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::HelpShort)
        .help("Affiche cette aide");
    let command = command
        .disable_help_flag(true)
        .arg(help)
        .mut_args(|argument| {
            let takes_values = argument.get_action().takes_values();
            argument.hide_possible_values(takes_values)
        });
    command.help_template("{about}\n\nUsage : {usage}\n\n{all-args}{after-help}")
}

fn french_colons(help: &str) -> String {
    ["Commandes", "Arguments", "Options"]
        .iter()
        .fold(help.to_owned(), |help, heading| {
            help.replace(&format!("{heading}:\n"), &format!("{heading} :\n"))
        })
}

/// The command that a first word was probably meant to be.
pub fn nearest_command(word: &str) -> Option<String> {
    nearest(
        word,
        CommandLine::command()
            .get_subcommands()
            .map(clap::Command::get_name),
    )
    .map(str::to_owned)
}

fn translate(error: &clap::Error) -> Refusal {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (
        context(ContextKind::InvalidArg),
        context(ContextKind::InvalidValue),
    );
    let message = match error.kind() {
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            format!("l'option « {argument} » n'existe pas")
        }
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => {
            format!(
                "l'argument « {argument}{} » est en trop",
                context(ContextKind::InvalidSubcommand)
            )
        }
        ErrorKind::MissingRequiredArgument => format!("il manque {argument}"),
        ErrorKind::InvalidValue if value.is_empty() => {
            format!("il manque la valeur de « {argument} »")
        }
        ErrorKind::InvalidValue => format!(
            "« {value} » ne convient pas pour « {argument} » : choisissez parmi {}",
            context(ContextKind::ValidValue)
        ),
        ErrorKind::ValueValidation => {
            format!(
                "« {value} » ne convient pas pour « {argument} » : il faut un nombre entier{}",
                if value.starts_with('-') {
                    " positif"
                } else {
                    ""
                }
            )
        }
        ErrorKind::ArgumentConflict if argument.is_empty() => {
            "les options se placent après le nom de la commande".to_owned()
        }
        ErrorKind::ArgumentConflict if argument == context(ContextKind::PriorArg) => {
            format!("« {argument} » est donné plusieurs fois")
        }
        ErrorKind::ArgumentConflict => {
            format!(
                "« {argument} » ne peut pas aller avec « {} »",
                context(ContextKind::PriorArg)
            )
        }
        _ => "cette ligne de commande n'est pas comprise".to_owned(),
    };
    let first_word = std::env::args_os()
        .nth(1)
        .map(|word| word.to_string_lossy().into_owned())
        .unwrap_or_default();
    let meant = Some(context(ContextKind::SuggestedArg)).filter(|meant| !meant.is_empty());
    let meant =
        meant.or_else(|| nearest_command(&first_word).filter(|command| *command != first_word));
    Refusal::new(message).hint(meant.map_or(
        "« algo --help » décrit les commandes et les options".to_owned(),
        |meant| format!("vouliez-vous écrire « {meant} » ?"),
    ))
}
