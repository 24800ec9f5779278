//! The front page of `--help`, which lists the commands by what they are for.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("How many tours", &["count", "census", "recurrence", "estimate", "job"]),
    ("Which tours", &["find", "list", "sample"]),
    ("Proofs and checks", &["prove", "check"]),
    ("Puzzles", &["extend", "trim", "uncrossed", "nightrider", "puzzle", "play"]),
    ("Pictures and files", &["draw", "graph"]),
    ("Setting up", &["completions", "manual"]),
];

pub(crate) const CLOSING: &str = "Examples:
  leaper count 6x6
  leaper find 8x8 --format grid
  leaper prove 8x8 --piece zebra --open

leaper help COMMAND gives a command's options, with examples.

Exit status: 0 answered; 1 no such tour, or invalid; 2 wrong usage or unreadable input; \
3 no verdict within a limit.";

pub(crate) fn grouped(root: Command) -> Command {
    let (heading, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let mut page = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        let _ = writeln!(page, "\n{heading}{title}:{heading:#}");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned());
            let _ = writeln!(page, "  {literal}{name:12}{literal:#} {}", about.unwrap_or_default());
        }
    }
    let _ = write!(page, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    root.help_template(page)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let root = crate::Cli::command();
        let mut commands: Vec<_> = root.get_subcommands().map(Command::get_name).collect();
        let mut grouped: Vec<_> = GROUPS.iter().flat_map(|(_, names)| *names).copied().collect();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(commands, grouped);
    }
}
