/* tslint:disable */
/* eslint-disable */

export class Page {
    free(): void;
    [Symbol.dispose](): void;
    end(): void;
    constructor();
    /**
     * `parts` is a tag, then each attribute's name and value, with a NUL between each two.
     */
    start(parts: string): void;
    text(text: string): void;
}

export class Recheck {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * With no `text`, the verifier's data are damaged.
     */
    add(verifier: string, is_program: boolean, version: number, text?: string | null): void;
    /**
     * Verdicts as JSON: for all the claims that `page` has read, or for `only` that one.
     */
    judge(page: Page, only?: number | null): string;
    constructor(locale: string);
    /**
     * The rows of the first claim that `page` has read, as JSON.
     */
    rows(page: Page, skip: number, take: number): string;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_page_free: (a: number, b: number) => void;
    readonly __wbg_recheck_free: (a: number, b: number) => void;
    readonly page_end: (a: number) => void;
    readonly page_new: () => number;
    readonly page_start: (a: number, b: number, c: number) => void;
    readonly page_text: (a: number, b: number, c: number) => void;
    readonly recheck_add: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly recheck_judge: (a: number, b: number, c: number) => [number, number];
    readonly recheck_new: (a: number, b: number) => [number, number, number];
    readonly recheck_rows: (a: number, b: number, c: number, d: number) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
