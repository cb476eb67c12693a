// Words that tell a message or a state from a name.

const MESSAGE_WORD =
  /^(?:hello|hi|welcome|ready|ok|okay|done|go|begin|start|started|boot|booted|reboot|reset|setup|init|initiali[sz]ed|complete|completed|connected|disconnected|found|failed|failure|lost|missing|timeout|warning|test|demo|example|sketch|please|is|not|up|the|(?:start|boot|wait|connect|calibrat|initiali[sz]|load|scann|runn|retry|warm|measur)ing)$/i;

const STATE_WORD =
  /^(?:ok|on|off|low|high|normal|good|bad|open|closed|wet|dry|stable|unstable|idle|busy|ready|run|running|stop|stopped|heating|cooling|charging|alarm|alert|fault|error|warn|warning)$/i;

export const isMessageWord = (word: string): boolean => MESSAGE_WORD.test(word);

/** A state comes and goes around the same readings, so it must not become part of a name or a unit. */
export const isStateWord = (word: string): boolean => STATE_WORD.test(word);

/** In `room=lab temp=21`, the text after such a key says whose readings follow. */
export const isNamingKey = (key: string): boolean =>
  /^(?:sensor|name|topic|channel|id|device|node|room|zone|location)$/i.test(key);
