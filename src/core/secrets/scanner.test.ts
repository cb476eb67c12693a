import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../text';
import { MOST_EXCERPTS } from './findings';
import { findSecrets } from './findSecrets';
import { SecretScanner, WINDOW_BYTES } from './scanner';

// Made of parts, so that other scanners do not take this file for a leak.
const RANDOM = 'a1B2'.repeat(9);
const HEX = '2B7E'.repeat(8);
const edge = (word) => `-----${word} RSA PRIVATE KEY-----`;
const KEY_LINES = [
  edge('BEGIN'),
  'Proc-Type: 4,ENCRYPTED',
  '',
  'MIIE'.repeat(16),
  'b3Bl'.repeat(16),
  'AQ==',
  edge('END'),
];
const KEY = KEY_LINES.join('\r\n');

/** A kind, a line with § in place of the secret, and the secret. */
const SECRETS = [
  ['network key', "wireless.default_radio0.key='§'", 'Hunter2'],
  ['network key', "option key '§'", 'Hunter2'],
  ['network key', 'rocommunity § default', 'Hunter2'],
  ['network key', 'Community name: §', 'Hunter2'],
  ['network key', 'snmp-server user ops grp v3 auth sha §', 'Hunter2'],
  ['network key', 'standby 1 authentication §', 'Hunter2'],
  ['network key', 'vrrp 1 authentication text §', 'Hunter2'],
  ['password', 'WiFi password: §', 'correct horse, battery'],
  ['password', 'ssid=home, passphrase=§, channel=6', 'p&ss;1'],
  ['password', '\x1b[32mI (31) wifi: PSK: §\x1b[0m', 'hunter2'],
  ['password', '{"température":1,"mqttPassword":"§","port":1883}', 'à\\"b'],
  ['password', '{"config":"{\\"pwd\\":\\"§\\"}"}', 'hunter2'],
  ['password', "WIFI_PASS = '§'", 'hunter 2'],
  ['password', 'passwd=§', '1234'],
  ['password', 'Using password: §', '[hunter2]'],
  ['key or token', 'GET /update?api_key=§&field1=3', 'Q7ZP3K'],
  ['key or token', 'Auth token: § (cached)', RANDOM],
  ['key or token', '"client_secret": "§"', 'shhh'],
  ['key or token', 'key: §', HEX],
  ['password', 'nmcli dev wifi connect "my net" password §', 'letmein'],
  ['password', 'Connecting to home with password §', 'letmein'],
  ['password', 'set wifi_pass §', 'letmein'],
  ['password', 'login ok, password §', 'hunter333'],
  ['Wi-Fi password', 'WiFi.begin("home", "§");', 'let me in'],
  ['Wi-Fi password', "wlan.connect('home', '§')", 'let me in'],
  ['password', '#define WIFI_PASSWORD "§"', 'let me in'],
  ['password', '#define STAPSK  "§"', 'letmein'],
  ['password', '# define MQTT_PASS\t("§") // ours', 'letmein'],
  ['password', 'char pass[] = "§";', 'letmein'],
  ['password', 'const char mqtt_password[32] PROGMEM = "§";', 'letmein'],
  ['password', 'ArduinoOTA.setPassword("§");', 'letmein'],
  ['password', 'client.connect(id.c_str(), "user", "§")', 'letmein'],
  ['password', '<password>§</password>', 'letmein'],
  ['key or token', '#define BLYNK_AUTH_TOKEN "§"', 'letmein'],
  ['key or token', '#define AIO_KEY "§"', HEX],
  ['key or token', 'char auth[] = "§";', RANDOM],
  ['key or token', 'String token = F("§");', RANDOM],
  ...[
    'AT+MQTTUSERCFG=0,1,"id","user","§",0,0,""',
    'AT+QICSGP=1,1,"apn","","§",1',
    'AT+CSTT="apn","user","§"',
    'AT+QMTCONN=0,"id","user","§"',
    'AT+SAPBR=3,1,"PWD","§"',
    'AT+SMCONF="PASSWORD","§"',
    'AT+CLCK="SC",0,"§"',
    '+PSWD:§',
    'AT+WSKEY=WPA2PSK,AES,§',
    'uart:~$ wifi connect -s home -p § -k 1',
    'wpa_passphrase "my net" §',
    'sshpass -p § ssh -p 22 a@b',
    'mosquitto_pub -p 1883 -u me -P § -t a',
    'mysql -P3306 -uroot -p§',
    'curl -s -u admin:§ http://a',
    'echo "root:§" | chpasswd',
    'Backlog SSID1 home; Password1 §; Topic a',
    'MqttPassword §',
    'set psksecret ENC §',
    'password manager user-name admin plaintext §',
    'user admin group administrators password ciphertext §',
    'client.username_pw_set("me", "§")',
    '<keyMaterial>§</keyMaterial>',
    'WIFI:T:WPA;S:home;P:§;;',
    'Passwort: §',
    'PSKc: §',
  ].map((line) => ['password', line, 'letmein']),
  ...[
    'uart:~$ wifi connect "my net" §',
    '\x1b[1;32muart:~$ \x1b[mwifi connect home 6 § 1',
    'wifi ap enable home §',
    'wifi connect error-lab §',
    'msh />wifi join home §',
    'wifi ap home "§"',
    'esp32> join home §',
    '\x1b[0;32mesp32> \x1b[0mjoin --timeout 10000 "my net" §',
    '> set_network 0 psk "§"',
    `wpa_cli set_network 0 psk '"§"'`,
  ].map((line) => ['Wi-Fi password', line, '4let&me;in']),
  ['network key', 'wpa-passphrase §', 'letmein'],
  ['key or token', 'GET /bot123456789:§/getUpdates', RANDOM],
  ['key or token', 'GET /weather?q=a&appid=§', HEX],
  ['key or token', 'Cookie: session=§', RANDOM],
  ['key or token', 'Setup Pin Code (0 for UNKNOWN/ERROR): §', '20202021'],
  ['PIN', 'SIM PIN: §', '0000'],
  ['PIN', 'AT+CPIN="§"', '4321'],
  ['PIN', 'Passkey: §', '123456'],
  ['Wi-Fi password', 'AT+CWJAP="my \\"net","§"', 'pa\\,ss word'],
  ['Wi-Fi password', 'AT+CWSAP_DEF="esp","§",5,3', '12345678'],
  ['LoRaWAN key', 'AT+KEY=APPKEY,"§"', HEX],
  ['LoRaWAN key', 'mac set nwkskey §', HEX],
  ['LoRaWAN key', 'AppSKey: §', HEX.match(/../g).join(' ')],
  ['password', 'R1(config)#enable secret §', 'letmein'],
  ['password', ' password 7 §', '0822455D0A16'],
  ['password', ' password §', 'letmein'],
  ['password', 'username admin privilege 15 secret 0 §', 'letmein'],
  ['password', ' local-user admin password irreversible-cipher §', '%^%#a"b%^%#'],
  ['password hash', 'enable secret 5 §', `$1$mERr$${RANDOM}`],
  ['password hash', 'root:§:19000:0:::', `$6$salt$${RANDOM}`],
  ['password hash', 'encrypted-password "§"; ## SECRET-DATA', `$9$${RANDOM}`],
  ['password hash', '§', `$2b$10$${RANDOM}`],
  ['SNMP community', 'snmp-server community § RO', 'public'],
  ['SNMP community', 'snmp-agent community read cipher §', 'abc'],
  ['SNMP community', 'snmp-server host 192.0.2.1 version 2c §', 'abc'],
  ['network key', 'tacacs-server host 192.0.2.1 key 7 §', '0822455D'],
  ['network key', ' key 7 §', '0822455D'],
  ['network key', 'crypto isakmp key § address 192.0.2.1', 'letmein'],
  ['network key', 'set security ike policy p pre-shared-key ascii-text "§"', 'let me in'],
  ['password in an address', 'mqtts://device:§@broker.example:8883/a', 'p@ss'],
  ['authorization header', 'Authorization: Basic §', btoa('user:word')],
  ['authorization header', 'sending Bearer §', RANDOM],
  [
    'web token',
    'got §.',
    ['{"alg":"none"}', '{"sub":"123"}', 'signature'].map((part) => btoa(part).replaceAll('=', '')).join('.'),
  ],
  ...[
    'sk-',
    'sk_live_',
    'rk_test_',
    'ghp_',
    'ghs_',
    'github_pat_',
    'glpat-',
    'xoxb-',
    'AIza',
    'NNSXS.',
    'hf_',
    'gsk_',
    'npm_',
    'aio_',
  ].map((prefix) => ['API key', 'using §', prefix + RANDOM]),
  ...['AKIA', 'ASIA'].map((prefix) => ['API key', 'id §', prefix + HEX.slice(16)]),
  ['private key', 'before\n§\nafter', KEY],
  ['private key', 'tls: §', KEY_LINES.join('\ntls: ')],
  ['private key', '{"pem":"§\\n"}', KEY_LINES.join('\\n')],
  ['private key', `§\n${'1,2\n'.repeat(9)}${RANDOM}${RANDOM}`, KEY_LINES.slice(0, -1).join('\n')],
];

const HARMLESS = [
  'Password:',
  'Password: ',
  'Password:\r\nR1>',
  'password: ********',
  '"password": ""',
  '"password": null, "a": 1',
  'password=<hidden>',
  'password: [****]',
  'Enter password to continue',
  'Wrong password 3 times',
  'service password-encryption',
  'PWD=/home/pi',
  '#define NVS_KEY "count"',
  '#define MODE_BYPASS "bypass"',
  '#define PASSWORD_LENGTH 32',
  'char password[32];',
  'client.connect("example.com", 80)',
  'pin: 13',
  'key: 5',
  'key: ENTER',
  'spin: 1200',
  'ADC pin: 1023',
  'Pin: 1234.5',
  'token: 17',
  'compass: 271.25 bypass: closed low_pass=butterworth',
  'pass: 12 fail: 0',
  '+CPIN: READY',
  'AT+CLCK="SC",2',
  'AT+CSTT="apn","",""',
  'mysql -u root -p sensors',
  'mosquitto_sub -p 1883 -t a',
  '+CWJAP:"home","aa:bb:cc:dd:ee:ff",6,-50',
  'http://example.com:8080/a@b',
  'wifi connect failed, retrying',
  'wifi connect to workshop',
  'I (310) app: wifi connect attempt scheduled',
  'uart:~$ wifi connect "open network" 6',
  'wifi connect -s workshop -k 0',
  'wifi join [SSID] [PASSWORD]',
  'Basic configuration',
  'bearer established',
  '$GPGGA,123519,4807.038,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,*47',
  `public key: ${HEX}`,
  '-----BEGIN PUBLIC KEY-----',
  'task-runner-with-a-very-long-name',
];

function scan(bytes, cuts = []) {
  const scanner = new SecretScanner();
  [0, ...cuts].forEach((start, i) => {
    const reused = bytes.slice(start, cuts[i]);
    scanner.push(reused, start);
    reused.fill(0);
  });
  scanner.finish();
  return scanner.found;
}

const valuesIn = (text, found = scan(bytesOf(text))) =>
  found.map(({ kind, start, end }) => [kind, textOf(bytesOf(text).subarray(start, end))]);
const filled = ([, line, secret]) => line.split('§').join(secret);

test.each(SECRETS)('it finds the %s in %j', (kind, line, secret) => {
  expect(valuesIn(filled([kind, line, secret]))).toEqual([[kind, secret]]);
});

test.each(['AT+CGAUTH=1,1,"one","two"', 'AT+CPWD="SC","one","two"'])('it finds both in %j', (line) => {
  expect(valuesIn(line).map(([, value]) => value)).toEqual(['one', 'two']);
});

test.each(HARMLESS)('it finds nothing in %j', (text) => {
  expect(valuesIn(text)).toEqual([]);
});

test('the result does not depend on how the stream is sliced', () => {
  const part = fc.oneof(
    fc.constantFrom(...SECRETS.map(filled), ...HARMLESS),
    fc.constantFrom('\n', '\r\n', ' ', '1,'.repeat(WINDOW_BYTES / 2 - 20)),
  );
  fc.assert(
    fc.property(
      fc.array(part, { size: 'medium', maxLength: 30 }),
      fc.array(fc.nat(), { size: 'medium' }),
      (parts, numbers) => {
        const bytes = bytesOf(parts.join(''));
        const cuts = numbers.map((number) => number % (bytes.length + 1)).toSorted((a, b) => a - b);
        expect(scan(bytes, cuts)).toEqual(scan(bytes));
      },
    ),
    { seed: 6, numRuns: 60 },
  );
});

test('a secret is found once, and whole, wherever it lies in an endless line', () => {
  for (let before = WINDOW_BYTES - 60; before < WINDOW_BYTES + 5; before++) {
    expect(valuesIn(`${' '.repeat(before)}token=${RANDOM}${' '.repeat(WINDOW_BYTES)}`)).toEqual([
      ['key or token', RANDOM],
    ]);
  }
});

test('no range spans a jump in the offsets', () => {
  const scanner = new SecretScanner();
  scanner.push(bytesOf('pwd=abc'), 2 ** 40);
  scanner.push(bytesOf(`def\n${edge('BEGIN')}\n`), 100);
  scanner.push(bytesOf(edge('END')), 500);
  scanner.finish();
  expect(scanner.found.map(({ start, end }) => [start, end])).toEqual([
    [2 ** 40 + 4, 2 ** 40 + 7],
    [104, 135],
    [500, 529],
  ]);
});

test('an excerpt is the line around the secret, with nothing hidden', () => {
  expect(scan(bytesOf('a\n\x07pwd=abc\nb'))[0].excerpt).toBe('\\x07pwd=abc');
  expect(scan(bytesOf(`${'é'.repeat(99)} token=abcd ${'é'.repeat(99)}`))[0].excerpt).toMatch(
    /^…é{1,30} token=abcd é{1,40}…$/,
  );
});

test('every range is kept, but only the first excerpts', () => {
  const found = scan(bytesOf('pwd=abc\n'.repeat(5000)));
  expect(found).toHaveLength(5000);
  expect(found.filter(({ excerpt }) => excerpt !== '')).toHaveLength(MOST_EXCERPTS);
});

test('a secret is found after a flood of the starts of others', () => {
  const starts = [
    'eyJ',
    'eyJa-',
    '://a:',
    'pwd="',
    'pwd=a' + ' '.repeat(30_000),
    'key=',
    'tacacs ',
    'username a ',
    '$1$',
    'bearer ',
    'define pass',
    '.connect("a",',
    edge('BEGIN'),
    '-key',
  ];
  for (const start of starts) {
    const text = `${start.repeat((1.5 * WINDOW_BYTES) / start.length)}\n\nPasskey: 123456`;
    expect(valuesIn(text).at(-1), start.trim()).toEqual(['PIN', '123456']);
  }
});

test('in JSON, a string is searched as the text it stands for, and blanking leaves valid JSON', () => {
  const project = {
    name: 'Café 🙂',
    send: 'AT+CWJAP="home","hunter2"\r\n',
    notes: ['é\npassword: a "b"\nnext', KEY],
    apiKey: 'ab"cd',
    pin: 13,
  };
  for (const text of [JSON.stringify(project), JSON.stringify(project, undefined, 2).replaceAll('é', '\\u00e9')]) {
    const bytes = bytesOf(text);
    for (const { start, end } of findSecrets(text)) bytes.fill(0x2a, start, end);
    expect(JSON.parse(textOf(bytes).replace(/\*+/g, '*'))).toEqual({
      ...project,
      send: 'AT+CWJAP="home","*"\r\n',
      notes: ['é\npassword: *\nnext', '*'],
      apiKey: '*',
    });
  }
});

test('in notes, ranges count bytes', () => {
  expect(findSecrets('é pwd=abc')).toEqual([{ kind: 'password', start: 7, end: 10, excerpt: 'é pwd=abc' }]);
});
