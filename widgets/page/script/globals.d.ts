// What the generator tells the scripts of every page, and what the recheck bundle gives back.

interface Verifier {
  published?: {
    standing: "data" | "results";
    /** The script that holds it, from the site's root, and the bytes of that script. */
    script: string;
    bytes: number;
    /** What readers may download: the author's own file, or an extract of it. */
    file?: string;
    extract?: boolean;
    file_bytes?: number;
    /** Present for a table. */
    rows?: number;
  };
}

interface SiteFacts {
  wording: Record<string, string>;
  /** Whether the site has translated any of the wording. */
  translated: boolean;
  verifiers: Record<string, Verifier>;
  locale: unknown;
  /** The corrections log, from the site's root. */
  log: string;
}

/** A claim's standing, or why it has none; `expected` or `problem` make it a cross. */
interface Verdict {
  standing: "data" | "results" | "none";
  why?: string;
  problem?: string;
  expected?: string;
}

interface Rechecker {
  /** Rechecks the page's claims and writes the report. */
  report(into: HTMLElement): Promise<void>;
  /** Rechecks one claim, and shows the verdict and the rows. */
  rows(claim: HTMLElement, into: HTMLElement, verdict: HTMLElement): Promise<void>;
}

declare var proofpressSite: SiteFacts & { root: string };
/** The films' videos that this build has, from the site's root. */
declare var proofpressVideos: string[] | undefined;
declare var proofpressRecheck: Rechecker | undefined;
declare var proofpressPublished: (head: Published, text: string) => void;

interface Published {
  version: number;
  name: string;
  /** Of the author's file, without carriage returns. */
  sha256?: string;
}
