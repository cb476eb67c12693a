export interface Rule {
  kind: string;
  /** A line is searched only if it holds one of these, in any case. Every match does. Each has three characters. */
  triggers: string[];
  /** Each group is a secret. To stay linear, whatever can still fail after it has a bounded length. */
  pattern: RegExp;
  /** Values that match but are something else. */
  except?: RegExp;
}

const { raw } = String;

const COLOUR = raw`\x1b\[[\d;]{0,12}m`;
/** What joins a name to its value, with the quote that closes a JSON name and any change of colour. */
const IS = raw`\\?["']?(?: is)?[ \t]{0,32}(?:=>|[:=])(?:[ \t]|${COLOUR}){0,40}`;
const CHARACTER = raw`[^\x00-\x1f]`;
/** An unclosed quote runs to the end of the line. The second form is JSON inside a JSON string. */
const QUOTED = raw`"((?:\\.|[^"\x00-\x1f])*)|\\"((?:(?!\\")${CHARACTER})*)|'([^'\x00-\x1f]*)`;
const WORD = raw`([^\x00-\x20"',;&]+)`;
const NEXT_FIELD = raw`[ ,;&|]{1,4}"?[a-z_][\w.-]{0,31}"? ?[:=]|"[,}\]]| {0,32}(?!${CHARACTER})`;
/** A password may hold spaces and punctuation, so it runs to the next field. */
const PHRASE = raw`(${CHARACTER}(?:(?!${NEXT_FIELD})${CHARACTER})*)`;
const WORD_START = '(?<![a-z0-9])';

const pattern = (source: string): RegExp => new RegExp(source, 'dgi');
const named = (names: string, bare: string): RegExp =>
  pattern(`(?:${names})${IS}(?:${QUOTED}|(?![ {]|\\[["\\]])${bare})`);

/** What joins a name in source code to its string, where that is not a plain `=`: a size, or a wrapper for flash. */
const DECLARED = raw`\[\w{0,32}\](?: PROGMEM)? {0,32}= {0,32}| {0,32}= {0,32}(?:F|PSTR|String)\(`;
const STRING = raw`(?:"[^"]{0,64}"|'[^']{0,64}'|[\w.()]{1,32})`;

/** A quoted argument of an AT command. */
const FIELD = '"[^"]{0,128}",';

/** Zephyr's and RT-Thread's, where a command can begin. */
const WIFI_COMMAND = raw`(?:^|[>$#]|${COLOUR}) {0,2}wifi (?:connect|join|ap(?: enable)?)`;
const ESP_IDF_JOIN = raw`> (?:\x1b\[0m)?join(?: --timeout[ =]\d{1,9})?`;
/** A name, and perhaps a channel. It is no option, and no word of a message such as `wifi connect failed`. */
const NETWORK = raw`(?!-|(?:fail\w{0,3}|error|timeout|success|to)[ ,:.!])(?:"[^"]{1,64}"|'[^']{1,64}'|[^\s"']{1,64})(?: \d{1,3})?`;

const inCode = (names: string): RegExp =>
  pattern(raw`(?:define[ \t]{1,8}\w{0,48}(?:${names})[ \t(]{1,64}|(?:${names})(?:${DECLARED}))(?:${QUOTED})`);

/** A line of a router's configuration: keywords, perhaps how the value is stored, then the value. */
const configured = (keywords: string): RegExp =>
  pattern(
    raw`(?:${keywords})(?: (?:level \d{1,2}|\d|(?:irreversible-)?cipher|simple|ascii(?:-text)?|hex(?:adecimal)?|` +
      raw`encrypted|(?:plain|cipher)text|sha512|local|remote|read|write|key)(?= )){0,3} {1,8}(?:${QUOTED}|([^\x00-\x20]*[^\x00-\x20;]))`,
  );

/** Where two rules find the same bytes, the earlier names them. */
export const RULES: Rule[] = [
  {
    kind: 'password hash',
    triggers: ['$1$', '$2a', '$2b', '$2y', '$y$', '$ap', '$ar'],
    pattern: /(\$(?:[145689y]|2[aby]|apr1|argon2(?:id|i|d))\$[\w./$=,+-]{12,})/dg,
  },
  {
    kind: 'web token',
    triggers: ['eyj'],
    pattern: /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/dg,
  },
  {
    kind: 'API key',
    triggers: [
      'sk-',
      'k_l',
      'k_t',
      'ghp',
      'gho',
      'ghu',
      'ghs',
      'ghr',
      'b_p',
      'glp',
      'xox',
      'aki',
      'sia',
      'iza',
      'hf_',
      'gsk',
      'npm',
      'aio',
      'nns',
    ],
    pattern: new RegExp(
      raw`(?<![\w-])((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza|NNSXS\.)[\w.-]{20,}|` +
        raw`(?:hf|gsk|npm|aio)_[A-Za-z0-9]{28,}|A[KS]IA[A-Z0-9]{16}\b)`,
      'dg',
    ),
  },
  {
    kind: 'password in an address',
    triggers: ['://'],
    pattern: /:\/\/[^\s/:@"]{0,128}:([^\s/"]{1,256})@/dg,
  },
  {
    kind: 'authorization header',
    triggers: ['rer', 'sic', 'riz'],
    pattern: pattern(
      raw`authorization${IS}["']?(?:basic|bearer|token) ([\w.~+/=-]+)|\bbearer ((?=[a-z]{0,64}[\d_.-]\w|[a-z]{20})[\w.~+/=-]{8,})|` +
        raw`\bbasic ((?=[a-z]{0,64}[\d=])[a-z\d+/]{10,}={0,2})`,
    ),
  },
  {
    kind: 'Wi-Fi password',
    triggers: ['cwj', 'cws'],
    pattern: pattern(raw`\+CW[JS]AP(?:_CUR|_DEF)?(?:=|(?<=SAP\w{0,4}):)\\?"(?:\\.|[^"\\]){0,128}\\?", ?(?:${QUOTED})`),
  },
  {
    kind: 'Wi-Fi password',
    triggers: ['beg', 'fta', 'dda', 'nne'],
    pattern: pattern(
      raw`(?:wifi\w{0,8}\.(?:begin|softAP|addAP)|(?:wifi|wlan|sta|nic|radio)\w{0,8}\.connect)\( ?${STRING}, ?(?:${QUOTED})`,
    ),
  },
  {
    kind: 'PIN',
    triggers: ['pin', 'puk', 'ssk', 'ssc'],
    // A PIN has four digits or more, which a pin's number has not. A pin's reading can.
    pattern: pattern(
      raw`\+CPIN="?(\d{4,8})(?:"?,"?(\d{4,8}))?|(?:${WORD_START}(?:sim|ble|bt|wps)?(?:pin|puk)` +
        raw`(?<!(?:adc|analog|gpio|input|sensor)[ _]pin)(?:[ _-]?code)?|passkey|passcode)${IS}\\?["']?(\d{4,12})(?!\w|\.\d)`,
    ),
  },
  {
    kind: 'LoRaWAN key',
    triggers: ['key'],
    pattern: pattern(
      raw`(?:app|nwk|network|application)[ _]?(?:s|senc|sint|session)?[ _]?key[ \t:=,"'{[\\]{1,32}` +
        raw`((?:(?:0x)?[\da-f]{2}[ ,:-]{0,2}){15}(?:0x)?[\da-f]{2})`,
    ),
  },
  {
    kind: 'SNMP community',
    triggers: ['mmu', 'nmp'],
    pattern: configured(
      raw`snmp(?:-server|-agent)? community|^ {0,16}community(?= \S{1,64} \{)|` +
        raw`snmp-server host \S{1,64}(?: (?:vrf \S{1,32}|traps|informs)){0,2} version (?:1|2c)`,
    ),
  },
  {
    kind: 'network key',
    triggers: ['key', 'psk', 'wpa'],
    pattern: configured(
      raw`pre-?shared-key(?: address [\d. ]{7,31} key)?|(?:tacacs|radius)[\w-]{0,8} (?:\S{1,64} ){0,6}?(?:shared-)?key|` +
        raw`isakmp key|key-string|wpa-(?:psk|passphrase)|authentication-key(?: \d{1,5} md5)?|message-digest-key \d{1,3} md5|` +
        raw`^ {1,16}key(?= [067] \S)`,
    ),
  },
  {
    kind: 'network key',
    triggers: ['key', 'mmu', 'uth', 'riv'],
    // OpenWrt's settings, net-snmp's, and what switches show of SNMP and of their standby groups.
    pattern: pattern(
      raw`(?:\bwireless\.[\w@[\].-]{1,64}\.key\d?=|\boption key\d? |\br[ow]community6? |^ {0,16}community (?:name|string|index|securityname) {0,32}: ?|` +
        raw`(?<=snmp-server user .{1,200})\b(?:auth (?:md5|sha[\w-]{0,6})|priv (?:3?des|aes(?: \d{3})?)) |` +
        raw`\b(?:standby|vrrp|glbp) \d{1,4} authentication (?:text )?(?!md5))(?:${QUOTED}|${WORD})`,
    ),
  },
  {
    kind: 'password',
    triggers: ['ssw', 'ecr'],
    pattern: configured(
      raw`\benable (?:secret|password)|\b(?:username|local-user|neighbor) (?:\S{1,64} ){1,5}?(?:secret|password)|` +
        raw`\b(?:password|secret)(?= (?:[05789] \S{1,256}(?: encrypted)? {0,8}$|7 [\da-f]{4}|(?:irreversible-)?cipher |(?:plain|cipher)text |simple |"))|` +
        raw`^ {1,16}password(?= \S{1,256}$)|ppp chap password|\bpassword (?:manager|operator) (?:user-name \S{1,64} )?(?:plaintext|sha\d{1,3})`,
    ),
  },
  {
    kind: 'password',
    triggers: ['ssw', 'ssp', 'pwd', 'psk', 'nnw'],
    pattern: named(raw`pass(?:wor[dt]|wd|phrase)\d?|kennwort|(?<!\+c)pwd|pskc?`, PHRASE),
    except: /^\/(?:home|root|tmp|usr|var|mnt)\b/,
  },
  {
    kind: 'password',
    triggers: ['pas'],
    pattern: named(raw`${WORD_START}(?:wifi|mqtt|ap|sta)?pass(?<!(?:low|high|band|first|second|test)[ _-]pass)`, WORD),
    // Test runners count passes, and print PASS before the name of a test.
    except: /^(?:[\d./%]{1,5}|test\S*)$/i,
  },
  {
    kind: 'password',
    triggers: ['pas', 'psk'],
    // After a mere space comes prose too, so it takes a command's form, or a value that is no word.
    pattern: pattern(
      raw`(?:\bset(?:env)? [\w.-]{0,32}(?:pass(?:word|wd)?|psk)|--pass(?:word|phrase)|wifi-sec\.psk|` +
        raw`wifi connect .{1,64}? password|\bwith password|\bpassword(?= [a-z]{1,64}\d)) {1,8}(?:${QUOTED}|${WORD})`,
    ),
    except: /^(?:authentication|auth|login|protection|.{1,3})$/i,
  },
  {
    kind: 'key or token',
    triggers: ['key', 'oke', 'ecr'],
    pattern: named(raw`token|secret|(?:api|access|secret|private|auth|shared|wifi|encryption|aes)[ _-]?key`, WORD),
    except: /^(?:.{1,3}|[-\d.]{1,7})$/,
  },
  {
    kind: 'key or token',
    triggers: ['key'],
    // Keypads and maps have keys too, so the value must look random.
    pattern: pattern(raw`key(?<!(?:pub|public|host)[ _-]?key)${IS}\\?["']?((?=[a-z+/_-]{0,64}\d)[\w+/-]{16,}={0,2})`),
  },
  {
    kind: 'password',
    triggers: ['pas', 'pwd', 'psk'],
    pattern: inCode(raw`pass(?:word|wd|phrase)\d?|pwd|psk|(?<!by|com|(?:low|high|band|test)_?)pass`),
  },
  {
    kind: 'key or token',
    triggers: ['key', 'oke', 'ecr', 'uth'],
    pattern: inCode(
      raw`token|secret|auth|(?:api|access|secret|private|auth|shared|wifi|encryption|aes|io|device)_?key`,
    ),
    except: /^.{1,3}$/,
  },
  {
    kind: 'password',
    triggers: ['ssw', 'nne', 'pw_'],
    // An MQTT client connects with its id, a user and a password.
    pattern: pattern(
      raw`(?:password\(|username_pw_set\( ?${STRING}, ?|\.connect\( ?${STRING}, ?${STRING}, ?)(?:${QUOTED})|<password>([^<\x00-\x1f]{1,256})</`,
    ),
  },
  {
    kind: 'password',
    triggers: ['rcf', 'sgp', 'stt', 'tco', 'mco', 'pbr', 'lck', 'gau', 'pwd', 'swd', 'ske'],
    // Modems take it in a fixed place. Makers differ on the order for CGAUTH, and CPWD has an old and a new one.
    pattern: pattern(
      raw`\+(?:(?:MQTTUSERCFG|QICSGP)=\d{1,2},\d{1,2},${FIELD}${FIELD}|(?:CSTT=|QMTCONN=\d,)${FIELD}${FIELD}|` +
        raw`(?:SAPBR=3,\d,|SMCONF=)"(?:PWD|PASSWORD)",|CLCK=${FIELD}\d,|PSWD[=:]|WSKEY=\w{1,8},\w{1,8},)(?:${QUOTED}|${WORD})|` +
        raw`\+(?:CGAUTH=\d{1,2},\d,|CPWD=${FIELD})"([^"]{1,64})","([^"]{1,64})"`,
    ),
  },
  {
    kind: 'password',
    triggers: ['hpa', 'url', 'a_p', 'ifi', 'ssw'],
    // A command's argument: in a shell, in Zephyr's and in Tasmota's.
    pattern: pattern(
      raw`(?:\b(?:sshpass -p ?|wifi (?:connect|cred add|ap enable)(?: .{1,200}?)? -p )|` +
        raw`\bcurl(?: .{1,200}?)? (?:-u|--user) ["']?[^\s:]{1,64}:|\bwpa_passphrase ${STRING} |` +
        raw`\b(?:(?:mqtt|web)password|password[12]) (?![=:]))(?:${QUOTED}|${WORD})|` +
        raw`\becho ["']?[\w-]{1,32}:([^\s"']{1,128})["']? ?\| ?(?:sudo )?chpasswd`,
    ),
  },
  {
    kind: 'password',
    triggers: ['osq', 'ysq', 'enc', 'ifi', 'yma'],
    // The case matters: Mosquitto's -p and MySQL's -P are ports.
    pattern: new RegExp(
      raw`(?:\bmosquitto_\w{2,3}(?: .{1,200}?)? -P |\bmysql(?: .{1,200}?)? -p|\bset [\w-]{1,32} ENC )(?:${QUOTED}|${WORD})|` +
        raw`\bWIFI:(?:[A-Z]:(?:\\.|[^;\\]){0,64};){0,3}P:((?:\\.|[^;\\\x00-\x1f])+)|<keyMaterial>([^<\x00-\x1f]+)`,
      'dg',
    ),
  },
  {
    kind: 'Wi-Fi password',
    triggers: ['ifi', 'joi', 'psk'],
    // Zephyr, RT-Thread, ESP-IDF and wpa_cli take it by its place. WPA's has eight characters or more.
    pattern: new RegExp(
      raw`(?:(?:${WIFI_COMMAND}|${ESP_IDF_JOIN}) ${NETWORK}|\bset_network \d{1,3} psk) ` +
        raw`(?!--|password |\[PASSWORD\])(?:'?(?:${QUOTED})|([^\x00-\x20]{8,}))`,
      'dg',
    ),
  },
  {
    kind: 'key or token',
    triggers: ['bot', 'ppi', 'kie', 'pin'],
    // Telegram's, OpenWeather's, a session's and Matter's.
    pattern: pattern(
      raw`\bbot\d{6,12}:([\w-]{30,})|\bappid=([\da-f]{32})|\bcookie: [\w.-]{1,64}=(${CHARACTER}{8,})|` +
        raw`setup pin code \([^)]{1,32}\): (\d{8})`,
    ),
  },
];

/** What is printed in place of a secret, or about one. */
export const NOT_A_SECRET =
  /^(?:\*+|x{3,}|#+|\.{3,}|-+|<[\w -]{1,24}>|\$\{\w+\}|%s|[([]?(?:null|none|true|false|yes|no|ok|on|off|set|not set|unset|empty|hidden|redacted|required|missing|invalid|incorrect|expired|enabled|disabled|undefined|\*+)[)\]]?[.,}]?)$/i;
