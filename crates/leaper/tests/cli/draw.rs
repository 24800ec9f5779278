//! Pictures are read back with an XML parser and a PNG decoder, and measured.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use roxmltree::{Document, Node};

use crate::support::{command, leaper, leaper_with_input};

const TOUR: &str = "a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3";
const LINE: &str = "#0b4f8a";
const CELL: f64 = 40.0;

struct Picture(String);

/// Draws the input, and requires every size and place in the picture to be a sane number.
#[track_caller]
fn draw(input: &str, flags: &str) -> Picture {
    let picture =
        Picture(leaper_with_input(&format!("draw - -o - {flags}"), input).answer().to_owned());
    for name in ["x", "y", "width", "height", "font-size"] {
        for value in picture.each(|node| node.attribute(name).map(number)) {
            assert!(value.abs() < 1e5 && (name.len() == 1 || value > 1.0), "{name} is {value}");
        }
    }
    picture
}

#[track_caller]
fn draw_output_of(arguments: &str, flags: &str) -> Picture {
    draw(leaper(arguments).answer(), flags)
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

impl Picture {
    fn each<T>(&self, pick: impl Fn(Node) -> Option<T>) -> Vec<T> {
        Document::parse(&self.0).unwrap().descendants().filter_map(pick).collect()
    }

    fn texts(&self) -> Vec<String> {
        self.each(|node| {
            node.has_tag_name("text").then(|| node.text().unwrap_or_default().to_owned())
        })
    }

    fn count(&self, text: &str) -> usize {
        self.texts().iter().filter(|found| *found == text).count()
    }

    fn says(&self, text: &str) -> bool {
        self.texts().join(" ").contains(text)
    }

    /// The corners of each line of moves, in cells from the top left.
    fn lines(&self) -> Vec<Vec<[f64; 2]>> {
        self.each(|node| {
            let data = node.attribute("d").filter(|_| node.attribute("stroke") == Some(LINE))?;
            let steps = data.split(['M', 'l', ' ']).filter_map(|step| step.split_once(','));
            let corners = steps.scan([0.0; 2], |at, (x, y)| {
                *at = [at[0] + number(x) / CELL, at[1] + number(y) / CELL];
                Some(*at)
            });
            Some(corners.collect())
        })
    }

    fn pieces(&self) -> Vec<[f64; 2]> {
        let steps = |line: Vec<[f64; 2]>| {
            line.windows(2)
                .map(|ends| [0, 1].map(|axis| (ends[1][axis] - ends[0][axis]).abs()))
                .collect::<Vec<_>>()
        };
        self.lines().into_iter().flat_map(steps).collect()
    }

    /// The cell in which this text is written, on a board of so many rows.
    fn cell_of(&self, text: &str, rows: u8) -> String {
        let place = |node: Node| {
            let is_it = node.has_tag_name("text") && node.text() == Some(text);
            is_it.then(|| ["x", "y"].map(|axis| number(node.attribute(axis).unwrap()) / CELL))
        };
        name(self.each(place)[0], rows)
    }
}

fn name([x, y]: [f64; 2], rows: u8) -> String {
    format!("{}{}", char::from(b'a' + x as u8), rows - y as u8)
}

#[test]
fn lines_and_numbers_follow_the_tour() {
    let picture = draw(TOUR, "--size 3x4 --show both --no-coordinates");
    let corners: Vec<_> = picture.lines().concat().into_iter().map(|at| name(at, 3)).collect();
    assert_eq!(corners.join(" "), TOUR);
    let numbered: Vec<_> = (1..=12).map(|step| picture.cell_of(&step.to_string(), 3)).collect();
    assert_eq!(numbered.join(" "), TOUR);
    assert!(draw(TOUR, "--size 3x4 --show numbers").lines().is_empty());
    assert_eq!(draw_output_of("find 6x6", "--size 6x6").pieces().len(), 36);
    assert_eq!(draw_output_of("find 6x6", "--size 6x6 --open").pieces().len(), 35);
    assert_eq!(draw_output_of("find 7x7 --without d4 --json", "").pieces().len(), 48);
}

#[test]
fn a_move_over_a_glued_edge_is_a_knights_move_in_pieces() {
    for surface in ["cylinder", "mobius", "torus", "klein"] {
        let picture = draw_output_of(&format!("find 5x6 --surface {surface} --json"), "");
        let pieces = picture.pieces();
        assert!(pieces.len() > 30 && pieces.iter().all(|&[x, y]| x == 2.0 * y || y == 2.0 * x));
        assert_eq!(pieces.iter().flatten().sum::<f64>(), 3.0 * 30.0, "{surface}");
        let is_on_board = |&[x, y]: &[f64; 2]| (0.0..=6.0).contains(&x) && (0.0..=5.0).contains(&y);
        assert!(picture.lines().concat().iter().all(is_on_board));
    }
}

#[test]
fn layers_sums_and_added_cells_are_shown() {
    assert!(draw_output_of("find 3x4x4 --json", "").says("layer 4"));
    let magic = Picture(leaper("draw data/tours/beverley.txt -o -").answer().to_owned());
    assert_eq!(["260", "210", "282"].map(|sum| magic.count(sum)), [16, 1, 1]);
    let extended = draw_output_of("extend 1x1", "");
    assert!(extended.says("3 cells added") && extended.pieces().len() == 4);
    assert_eq!(draw_output_of("trim 3x3 --json", "").pieces().len(), 8);
}

#[test]
fn a_proof_has_symbols_a_legend_and_its_argument() {
    let cut = draw_output_of("prove 4x4 --open --json", "");
    assert_eq!([cut.count("X"), cut.count("o")], [4 + 1, 4 + 1]);
    assert!(cut.says("4 cells: taken out") && cut.says("Knight on 4x4 has no open tour."));
    assert!(draw_output_of("prove 5x5 --json", "").says("13 cells: dark 12 cells: light"));
    assert_eq!(
        draw_output_of("prove 3x1..9 --json", "")
            .texts()
            .join(" ")
            .matches("has no closed")
            .count(),
        9
    );
    for file in fs::read_dir(crate::support::repository().join("data/pegg")).unwrap() {
        assert!(draw(&fs::read_to_string(file.unwrap().path()).unwrap(), "").says("has no"));
    }
}

#[test]
fn many_tours_make_a_sheet_and_an_endless_list_is_cut_short() {
    let sheet = draw_output_of("list 6x6 --symmetry quarter-turn --classes", "--size 6x6");
    assert_eq!(sheet.texts(), ["1", "2", "3", "4", "5"]);
    assert_eq!(sheet.pieces().len(), 5 * 36);
    for format in ["", "--json"] {
        let mut list = command(&format!("list 8x8 {format}"));
        let mut list = list.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let drawn =
            command("draw - --size 8x8 --limit 3 -o -").stdin(list.stdout.take().unwrap()).output();
        assert_eq!(Picture(String::from_utf8(drawn.unwrap().stdout).unwrap()).lines().len(), 3);
        list.wait().unwrap();
    }
    leaper_with_input("draw - --size 3x4 -o -", format!("{TOUR}\n").repeat(2001))
        .fails(3, "--limit");
}

#[test]
fn counts_make_a_heat_map() {
    let grid = draw("\u{feff}700\t0 #\r\n 30 123456789 30 \r\n", "--no-coordinates");
    assert_eq!([grid.cell_of("700", 2), grid.cell_of("1.23", 2)], ["a2", "b1"]);
    for format in ["", "--json"] {
        let map = draw_output_of(&format!("count 5x5 --open --by-start {format}"), "");
        assert_eq!([map.count("304"), map.count("56")], [4 + 1, 8]);
        assert_eq!(map.cell_of("64", 5), "c3");
    }
    leaper_with_input("draw - -o -", leaper("count 3x4 --json").answer()).fails(2, "--by-start");
}

#[test]
fn a_graph_stands_in_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.txt");
    fs::write(&path, "x y\ny <z>\n<z> x\n").unwrap();
    let flags = format!("--graph {}", path.display());
    let tour = draw_output_of(&format!("find {flags} --json"), "");
    assert_eq!((tour.pieces().len(), tour.count("<z>")), (3, 1));
    assert_eq!(
        draw_output_of(&format!("count {flags} --open --by-start"), &flags).count("2"),
        3 + 1
    );
}

#[test]
fn sixteen_cells_make_a_cube_and_a_tour_makes_tiles() {
    let cube = draw("d8 b7 a5 b3 d2 f3 g5 f7 d6 c4 e5 c6 d4 e6 c5 e4", "--size 8x8 --as cells");
    let ends: Vec<_> = cube.lines().concat().into_iter().map(|at| name(at, 8)).collect();
    assert_eq!((ends.len(), BTreeSet::from_iter(&ends).len()), (2 * 32, 16));
    assert_eq!(draw("a1 b3 c5", "--size 8x8 --as path").pieces().len(), 2);
    let art = draw_output_of("find 6x6", "--size 6x6 --tile 2x3 --mirror --tile-colour navy");
    assert_eq!(art.lines().len(), 6);
    assert!(art.0.contains(r##"fill="#000080""##) && art.0.contains("matrix(-1 0 0 -1"));
}

#[test]
fn a_word_puzzle_keeps_its_tour_secret() {
    let puzzle = draw(TOUR, "--size 3x4 --no-coordinates --phrase ABCDEFGHIJKL");
    let cells: Vec<_> = ('A'..='L').map(|letter| puzzle.cell_of(&letter.to_string(), 3)).collect();
    assert_eq!(cells.join(" "), TOUR);
    assert!(puzzle.lines().is_empty());
    // Nor does the order of the text in the file tell it.
    assert_ne!(puzzle.texts().concat(), "ABCDEFGHIJKL");
}

#[test]
fn an_animation_traces_one_line_after_another() {
    let picture = draw_output_of("find 4x5 --surface torus --json", "--animate 5");
    let times = picture
        .each(|node| Some(node.attribute("keyTimes")?.split(';').map(number).collect::<Vec<_>>()));
    assert_eq!(times.len(), picture.lines().len());
    assert!(times.len() > 1 && times.windows(2).all(|pair| pair[0][2] == pair[1][1]));
    assert!(times.iter().all(|keys| keys.is_sorted()));
}

#[test]
fn the_users_text_stays_text() {
    let text = "</text><script>&amp;\"']]>";
    let picture = draw(TOUR, &format!("--size 3x4 --title {text} --caption \u{1}{text}"));
    assert_eq!(picture.texts().iter().filter(|found| found.trim() == text).count(), 2);
    assert!(picture.each(|node| node.has_tag_name("script").then_some(())).is_empty());
}

#[test]
fn a_png_has_the_width_and_colours_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.PNG");
    let flags = format!("--size 3x4 --width 300 --line-colour red -o {}", path.display());
    assert_eq!(leaper_with_input(&format!("draw - {flags}"), TOUR).answer(), "");
    let bytes = fs::read(&path).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 300);
    assert!(pixels.chunks(3).filter(|pixel| pixel == &[255, 0, 0]).count() > 2000);

    leaper_with_input(&format!("draw - {flags} --animate"), TOUR).fails(2, "only SVG can move");
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let fails = |flags: &str, input: &str, status, cause| {
        leaper_with_input(&format!("draw - -o - {flags}"), input).fails(status, cause);
    };
    fails("--size 3x4", &TOUR.replace("b2 d3", "d3 b2"), 1, "invalid");
    fails("", "", 2, "no tour");
    fails("", TOUR, 2, "the size of its board");
    fails("", leaper("prove 4x4").answer(), 2, "prove --json");
    fails("--size 8x8", leaper("find 6x6 --json").answer(), 2, "6x6");
    fails("--phrase word", leaper("prove 4x4 --json").answer(), 2, "needs a tour");
    fails("--size 3x4 --line-colour \"/>", TOUR, 2, "no opaque colour");
    fails("--size 3x4 --tile 9999x9999", TOUR, 3, "2^24 cells");
    fails("--size 10000x10000", "", 3, "2^24 cells");
    fails("--size 8x8 --as path", "a1 a2", 2, "a1 to a2 is no move");
    leaper("draw - -o tour.eps").fails(2, ".svg, .png, .pdf or .tex");
}

#[test]
fn a1_is_dark_on_every_board() {
    let folder = tempfile::tempdir().unwrap();
    for (rows, columns) in [(8, 8), (5, 5), (5, 6), (6, 5), (1, 2), (2, 1)] {
        let path = folder.path().join("board.png");
        let (size, width) =
            (format!("--size {rows}x{columns} --no-coordinates"), 40 * columns + 26);
        leaper(&format!("draw {size} --width {width} -o {}", path.display())).answer();
        let file = std::io::BufReader::new(fs::File::open(&path).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let red = |row: usize, column: usize| {
            pixels[3 * ((40 * (rows - row) - 7) * width + 40 * column + 33)]
        };
        assert!(red(0, 0) < if rows > 1 { red(1, 0) } else { red(0, 1) }, "{size}");
    }
}

#[test]
fn a_proof_by_forced_moves_shows_its_supposition_and_its_loop() {
    let picture = draw_output_of("prove 5x16 --piece giraffe --json", "");
    let lines = |colour: &str| {
        let is_move = |node: Node| node.attribute("stroke") == Some(colour);
        // One is in the legend.
        picture.each(|node| is_move(node).then_some(())).len() - 1
    };
    let (supposed, looped, faded) = (lines("#d55e00"), lines(LINE), lines("#b8b8b8"));
    assert!(supposed == 1 && faded > 0, "{supposed} {faded}");
    assert!(picture.says(&format!("{} cells: missed", 80 - looped)));
    assert!(picture.says("supposed") && picture.says("finish too soon"));
}

#[test]
fn the_labels_of_a_box_lie_on_plates_above_every_line() {
    let picture = draw_output_of("find 3x4x4 --json", "");
    let (label, line) = (picture.0.find(">layer 1<").unwrap(), picture.0.rfind("stroke=").unwrap());
    assert!(line < label);
    let plate = picture.0[..label].lines().nth_back(1).unwrap();
    assert!(plate.starts_with(r##"<path fill="#ffffff""##), "{plate}");
}

#[test]
fn black_and_white_leaves_no_colour() {
    let tiles = "--tile 2x2 --fill-colour gold";
    for (command, flags) in [
        ("find 6x6 --json", tiles),
        ("prove 8x8 --piece zebra --open --json", ""),
        ("count 5x5 --open --by-start", ""),
        ("count 5x6 --by crossings", "--as values"),
    ] {
        let picture = draw_output_of(command, &format!("--black-and-white {flags}"));
        let colours =
            ["fill", "stroke"].map(|name| picture.each(|it| it.attribute(name).map(str::to_owned)));
        let colours = BTreeSet::from_iter(colours.concat().into_iter().filter(|it| it.len() == 7));
        assert!(colours.len() > 1 && colours.iter().all(|it| it[1..5] == it[3..]), "{colours:?}");
    }
}

#[test]
fn bars_are_as_long_as_their_numbers() {
    let picture = draw("# a b-file\n-3 10\n4 40\n", "--as values");
    assert_eq!(picture.texts()[..4], ["-3", "10", "4", "40"]);
    let bars = picture.each(|it| {
        it.attribute("d").filter(|_| it.attribute("fill") == Some(LINE)).map(str::to_owned)
    });
    assert!(bars[0].contains("l70,0") && bars[1].contains("l280,0"), "{bars:?}");
    leaper_with_input("draw - --as values -o -", "1 2\n3\n").fails(2, "line 2");
}

#[test]
fn a_puzzle_is_drawn_as_a_sheet_and_its_solution_on_request() {
    for blank in [".", "0"] {
        let puzzle = "1 _ _ 10\n_ _ _ _\n_ _ _ 8\n".replace('_', blank);
        let sheet = draw(&puzzle, "--open --no-coordinates");
        assert_eq!(
            (sheet.texts(), sheet.lines().len()),
            (["1", "8", "10"].map(String::from).into(), 0)
        );
        let solved = draw(&puzzle, "--open --no-coordinates --solution");
        assert_eq!(["2", "12"].map(|number| solved.cell_of(number, 3)), ["c2", "a2"]);
        leaper_with_input("draw - --solution -o -", &puzzle).fails(1, "no closed tour");
    }
    let empty = Picture(leaper("draw --size 2x3 -o -").answer().to_owned());
    assert_eq!(empty.texts(), ["1", "2", "a", "b", "c"]);
    leaper("draw -o -").fails(2, "an empty board");
}
