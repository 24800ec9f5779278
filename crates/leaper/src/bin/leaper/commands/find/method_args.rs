//! The arguments that name a classical method and adjust it.

use clap::ArgGroup;
use leaper::{Find, NamedMethod, Tuning};

#[derive(clap::Args)]
#[command(next_help_heading = "Named methods")]
#[command(group = ArgGroup::new("tuning")
    .args(["method", "order", "backtrack", "nodes", "four_way"])
    .multiple(true)
    .conflicts_with_all(["magic", "lengths", "key"]))]
#[command(group = ArgGroup::new("can_get_stuck").args(["method", "key"]))]
pub(super) struct MethodArgs {
    /// backtrack, best-first, warnsdorff, roth, squirrel-cull, wo, wa, w/o, w/a, outermost,
    /// diamonds, supersquares or divide [default: auto, whatever suits the problem]
    #[arg(long, value_name = "M", value_parser = parse_method)]
    method: Option<Choice>,

    /// The order in which moves are tried, such as 34261578 or 3,4,2,6,1,5,7,8. They are numbered
    /// clockwise from straight up: a knight's 1 is two up and one right
    #[arg(long, value_name = "ORDER", value_parser = Tuning::parse_order)]
    order: Option<Order>,

    /// Let Warnsdorff's rule or a variant back out of dead ends
    #[arg(long)]
    backtrack: bool,

    /// The most nodes that a search may visit [default: 200000000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// With supersquares: join the four circuits at once, as Dijkstra did
    #[arg(long)]
    four_way: bool,

    /// If the method or the key gets stuck, write the path that it had made
    #[arg(long, requires = "can_get_stuck", conflicts_with = "json")]
    pub(super) partial: bool,
}

// Under these names clap takes each for one value, not for an optional or repeated argument.
type Choice = Option<NamedMethod>;
type Order = Vec<usize>;

impl MethodArgs {
    pub(super) fn apply(&self, find: Find) -> Find {
        let mut tuning = Tuning::default();
        tuning.order.clone_from(&self.order);
        tuning.backtrack = self.backtrack;
        tuning.node_limit = self.nodes;
        tuning.four_way = self.four_way;
        find.method(self.method.flatten()).tuning(tuning)
    }
}

fn parse_method(text: &str) -> Result<Choice, leaper::Error> {
    (!text.eq_ignore_ascii_case("auto")).then(|| text.parse()).transpose()
}
