// The JSON that passes between the page and package api, and the worker's globals.

interface Questions {
  report: { request: Settings & { rate: string }; answer: ReportAnswer };
  chart: { request: Settings & Size & { rate: string; alpha: string; to: string; off: string[] }; answer: ChartAnswer };
  quiz: { request: Size & { seed: string; answers: string }; answer: QuizAnswer };
  key: { request: { name: string; data: string }; answer: KeyAnswer };
}

interface Settings { delta: string; M: string; bound: string; set: string; assume: string }
interface Size { width: number; height: number }

interface Catalogue { bounds: { name: string; summary: string }[]; maxKeyBytes: number }

interface ReportAnswer { html: string; verdict: string; fault: string }

interface ChartAnswer { chart?: Chart; note: string; suggestion: string }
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
interface LegendEntry { id: string; style: number; swatch: string; label: string; math: string; verdict: string; words: string }

interface QuizAnswer { questions: QuizQuestion[]; summary: string; chart?: Chart }
interface QuizQuestion { label: string; math: string; result?: { right: boolean; why: string } }

interface KeyAnswer { rows: KeyRow[]; summary: string; passed: boolean }
interface KeyRow { line: string; id: string; rate: string; answer: string; status: string; correct: string; reason: string }

/** A reply with no field says that the worker is ready. After a crash it takes no more questions. */
interface WorkerReply { answer?: string; error?: string; crash?: string }

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare function ratecheckAnswer(question: string, request: string): WorkerReply | undefined;
