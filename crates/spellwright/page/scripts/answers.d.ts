// What the server answers to each question.

type Pos = [number, number];
type Standing = "own" | "teammate" | "enemy" | "neutral";
type Castability = "castable" | "disabled" | "hidden" | "unknown";

interface Named {
  id: string;
  name: string;
}

type Move =
  | { do: "place"; unit_type: string; promotions: string[]; at: Pos; player: number }
  | { do: "shift"; unit: number; to: Pos }
  | { do: "cast"; unit: number; spell: string; seed: number }
  | { do: "end_turn" }
  | { do: "terraform"; player: number };

interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  excerpt: string;
  spell?: string | null;
}

interface Overview {
  game: "civ4" | "freecol";
  name: string;
  breakage: Problem[];
  scenario?: string;
  scenarios?: string[];
  difficulties?: Named[];
  unit_types?: Named[];
  promotions?: Named[];
}

interface Mark {
  layer: "relief" | "feature" | "improvement" | "bonus";
  symbol: string;
  colour: string;
  name: string;
}
interface Ground {
  name: string;
  colour: string;
  marks: Mark[];
  route: string | null;
}
interface City {
  at: Pos;
  name: string;
  owner: number;
  population: number;
  buildings: string[];
}
interface Unit {
  id: number;
  at: Pos;
  name: string;
  owner: number;
  level: number;
  damage: number;
  has_cast: boolean;
  casting: string | null;
  promotions: string[];
}
interface Player {
  id: number;
  name: string;
  gold: number;
  standings: Record<number, Standing>;
}
interface Look {
  colour: string;
  ink: string;
  casing: string;
  dashes: [number, number] | null;
}

interface LogEntry {
  title: string;
  failed?: string;
  unit?: number;
  notes?: string[];
  changes?: { at: Pos | null; who: string; text: string }[];
  untold?: number;
  mission?: { player: number; yields: Record<"before" | "after", Record<string, number>> };
}

interface GameMap {
  scenario: string;
  width: number;
  height: number;
  grounds: Ground[];
  /** Places in `grounds`, row by row from the south. */
  tiles: number[];
  owners: (number | null)[];
  rivers: { at: Pos; side: "south" | "east" }[];
  cities: City[];
  units: Unit[];
  players: Player[];
  standings: Record<Standing, Look>;
  log: LogEntry[];
}

interface SpellState extends Named {
  state: Castability;
  reasons: string[];
}
interface Damage {
  min: number;
  mean: number;
  max: number;
  death: number;
  distribution: { damage: number; chance: number }[];
}

/** An outcome, an event or a payment. */
interface Happening {
  entity: string;
  name?: string;
  at?: Pos | null;
  owner?: number | null;
  chance?: number;
  resists?: number;
  damage?: Damage | null;
  changes?: { text: string; chance: number }[];
  duration?: number;
  text?: string;
}

interface Badge {
  symbol: string;
  colour: string;
  label: string;
  meaning: string;
}

interface Preview {
  spell: string;
  name: string;
  state: Castability;
  reasons: string[];
  exact: boolean;
  samples: number | null;
  gaps: string[];
  omitted_tags: string[];
  miscast: number;
  help: string[];
  delay: number;
  payment: Happening[];
  outcomes: Happening[];
  events: Happening[];
  wars: { name: string; chance: number }[];
  area: Pos[];
  tiles: { at: Pos; badges: Badge[] }[];
}

interface Advice {
  spell: string;
  at: Pos;
  value: number;
  because: string[];
}
interface Heat {
  range: number;
  places: Advice[];
  reach: Pos[];
}
interface Order {
  unit: number;
  to: Pos;
  cast: string | null;
  goal: Pos;
  spells: string[];
  value: number;
  because: string[];
}

interface Plan {
  name: string;
  ways: {
    caster: string;
    cost: number;
    certain: boolean;
    steps: { text: string; cost: number }[];
  }[];
  reasons: string[];
  circumstances: string[];
  unknown: string[];
}

interface BookEntry extends Named {
  dialect: "legacy" | "effects";
  python: boolean;
  left_out: boolean;
  text: string | null;
}
interface Passage {
  title: string;
  lines: string[];
  numbered?: boolean;
}
interface Origin {
  file: string;
  line: number;
  xml: string;
}

interface LevelCell {
  value: string;
  source: Origin | null;
  lost: { value: string; source: Origin; why: string }[];
  changes: { mod: number; before: string; after: string }[];
}
interface LevelRow {
  id: string;
  label: [string, string];
  cells: LevelCell[];
}
interface LevelTable {
  title: string;
  headings: string[];
  rows: LevelRow[];
}

interface Answers {
  overview: Overview;
  problems: Problem[];
  spellbook: BookEntry[];
  article: Origin & { words: { help: string | null; rule: Passage[]; lore: Passage[] } | null };
  migrated: {
    xml: string | null;
    lifted: string | null;
    lift: {
      tags: { tag: string; result: string; file?: string; line?: number; construct?: string }[];
    } | null;
  };
  fit_caster: { unit_type: string | null; promotions: string[] };
  map: GameMap;
  casters: {
    casters: { unit: number; spells: string[] }[];
    opening: { unit: number; spell: string } | null;
  };
  download: { name: string; bytes: string; warnings: string[] };
  spells: SpellState[];
  advice: (Advice & { name: string })[];
  preview: Preview;
  heat: Heat;
  plan: Plan;
  mission: { casters: number; orders: Order[] };
  save_test: { file: string | null; text: string };
  tables: { levels: string[]; mods: string[]; tables: LevelTable[] };
}
