// The JSON that passes between the page and package api, and the worker's globals.

interface Questions {
  catalogue: { request: object; answer: Catalogue };
  report: { request: Query; answer: ReportAnswer };
  chart: { request: Query & Size & { alpha: string; to: string; off: string[] }; answer: ChartAnswer };
  quiz: { request: Size & { seed: string; answers: string }; answer: QuizAnswer };
  keys: { request: { task: string; files: FileEntry[]; answers: FileEntry[]; columns: string }; answer: FilesAnswer };
}

type Setting = "delta" | "M" | "bound" | "formula" | "set" | "assume" | "var" | "as" | "log-base";
interface Query extends Record<Setting, string> { rate: string; question: string; inputs: Record<string, string> }
interface Size { width: number; height: number }

interface Catalogue { bounds: BoundEntry[]; questions: QuestionEntry[]; maxKeyBytes: number; seed: string }
interface BoundEntry { name: string; summary: string; math: string; assumptions?: string[]; source: string }
interface QuestionEntry { name: string; summary: string; inputs: InputEntry[] }
interface InputEntry { name: string; label: string; example: string }

interface ReportAnswer { html: string; question: string; verdict: string; fault: string }

interface ChartAnswer { kind: string; chart?: Chart; note: string; suggestion: string }
interface Chart {
  svg: string;
  caption: string;
  ceilingNote: string;
  top: number;
  bottom: number;
  readouts: Readout[];
  legend: LegendEntry[];
}
interface Readout { x: number; title: string; values: { style: number; label: string; gap: string; y: number | null }[] }
interface LegendEntry { id: string; style: number; swatch: string; label: string; math: string; alias?: string; verdict: string; words: string }

interface QuizAnswer { questions: QuizQuestion[]; summary: string; chart?: Chart }
interface QuizQuestion { label: string; math: string; result?: { right: boolean; why: string } }

interface FileEntry { name: string; data: string }
interface FilesAnswer { findings: Finding[]; table?: string }
interface Finding {
  summary: string;
  passed: boolean;
  warnings?: string[];
  rows: Row[];
  html?: string;
  fault?: string;
  worthScanning?: boolean;
  tested?: number;
}
interface Row { line: string; id: string; rate: string; answer: string; status: string; correct: string; reason: string }

/** A reply with no field says that the worker is ready. After a crash it takes no more questions. */
interface WorkerReply { answer?: string; error?: string; crash?: string }

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare function ratecheckAnswer(question: string, request: string): WorkerReply | undefined;
