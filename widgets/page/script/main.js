// The script of every page. Its words are in parts/wording.txt.
import { openClaims } from "./claims.js";
import { make } from "./dom.js";
import { tieFilms } from "./film.js";
import { aidReading } from "./reading.js";
import { offerRecheck } from "./recheck.js";
import { filterRecord } from "./record.js";
import { address, site } from "./site.js";
import { hasOwnPanel } from "./template.js";

// A layout links only the stylesheets that it knows of. This one comes first, so that those can overrule it.
document.head.prepend(Object.assign(make("link"), { rel: "stylesheet", href: address("assets/page.css") }));

openClaims();
// A site that has translated its own panel gets no English beside it.
if (!hasOwnPanel || site.translated || /^en\b/i.test(document.documentElement.lang)) {
  offerRecheck();
  filterRecord();
}
aidReading();
tieFilms();
