// The values that pass between the extension's own parts. The host's messages are in shared_schema/.

type Rules = import("../shared_schema/messages").Rules;
type Visit = import("../shared_schema/messages").Visit;
type Capture = import("../shared_schema/messages").Capture;
type Captured = import("../shared_schema/messages").Captured;
type CapturedFrame = import("../shared_schema/messages").Frame;
type Forget = import("../shared_schema/messages").Forget;
type OpenTabs = import("../shared_schema/messages").OpenTabs;
type Tab = import("../shared_schema/messages").Tab;
type Playlist = import("../shared_schema/messages").Playlist;
type HostMessage = import("../shared_schema/messages").HostMessage;
type Imported = import("../shared_schema/messages").Imported;
type Piece = import("../shared_schema/messages").Piece;
type RequestOf = import("../shared_schema/messages").RequestOf;
type ResultOf = import("../shared_schema/messages").ResultOf;

type SiteAction = Rules["sites"][string];
type RuleChange = RequestOf["set_rule" | "set_paused"];
type Queueable = RequestOf["capture" | "attend" | "forget"] | RuleChange;
type Shipped = typeof import("./privacy/shipped.json");
type PageSigns = Shipped["page"];
type Limits = typeof import("./shared/limits.js");

interface Verdict {
  /** `look` leaves the decision to the page's own signs. */
  action: SiteAction | "look";
  reason: string;
}

/** What a content script may do with its document, and all that it needs to do it. */
interface Permit {
  action: Verdict["action"];
  signs: PageSigns;
  /** Matches a tracking parameter. */
  tracking: string;
  limits: Limits;
}

/** The part of a capture that is read from the document. */
type Content = Omit<Capture, "type" | "id" | "url" | "visit" | "sequence">;

/** Why a document is withheld. */
type Sign = "form" | "signed_in" | "no_store_file";

/** The page that a tab shows, and what became of it. */
interface TabPage {
  /** As the host knows it, without secrets. */
  url: string;
  /** As the tab shows it. */
  address: string;
  visit: Visit;
  action: Verdict["action"];
  outcome: Captured["outcome"] | "reading" | "queued" | "forgotten";
  reason: string;
  /** Whether a capture of this visit has left for the host. */
  kept: boolean;
  openedInPause: boolean;
  /** Whether allowing the site would keep the page. */
  withheld: boolean;
  cutShort: boolean;
  seconds: number;
  selection: string;
}

/** What the toolbar and the sidebar say of a tab. */
interface TabState {
  kind: "saved" | "waiting" | "skipped" | "paused";
  text: string;
  /** The URL that the host may be asked about, if any. */
  url: string | null;
  /** When the visit began. */
  since: string | null;
  selection: string;
  site: string;
  /** The person's rule that covers the site, with the name that it is filed under. */
  rule: { site: string; action: SiteAction } | null;
  allowable: boolean;
}

type RunKind = "group" | "steps";

/** A replay under way. */
interface Run extends Playlist {
  kind: RunKind;
  /** Its name in the host. */
  key: string;
  /** The page that is shown, or the next that a group will open. */
  at: number;
  /** Between steps, or 0 for no timer. */
  seconds: number;
  paused: boolean;
  tabId?: number;
}

interface RunProgress extends Pick<Run, "kind" | "title" | "seconds" | "paused"> {
  place: number;
  total: number;
  /** The next page's title. */
  next: string;
}

interface Health {
  connected: boolean;
  paused: boolean;
  warning: string;
  /** How many captures found the queue full. */
  lost: number;
}

type Answer<T> = { result: T } | { error: { code: string; message: string } };
type Change = "library" | "forgot" | "rules" | "health" | "tab" | "replay";

type ContentCalls = typeof import("./background/content-calls.js").CONTENT_CALLS;
type ViewCalls = typeof import("./background/view-calls.js").VIEW_CALLS;

/** Where a content script runs. */
interface Source {
  tab: chrome.tabs.Tab;
  tabId: number;
  frameId: number;
  url: string;
}

/** From the background to a content script. */
type Notice =
  | { type: "navigated" | "forgotten" | "paused" | "resumed" }
  | { type: "verdict"; action: Verdict["action"] }
  | { type: "frame"; frameId: number; frame: CapturedFrame | null }
  | { type: "frames_wanted" };

interface Document {
  /** Chromium only. */
  readonly prerendering?: boolean;
}

declare namespace chrome {
  /** Firefox only. */
  const sidebarAction: { open(): Promise<void>; toggle(): Promise<void> };
}
