// What a web server answers to the links that read from one.
import { heardFrom } from '../../src/links/network/testing/heardFrom';
import { Finding } from '../fuzzer';

const EVENTS = [
  '\uFEFF: hello',
  'retry: 100',
  '',
  'event: temp',
  'id: 1',
  'data: 21.5',
  '',
  'data: {',
  'data:  "µ": [1, 2]',
  'data: }',
  '',
  '',
];
const BODIES = ['{\r\n  "a": [1, 2],\r\n  "b": "µ"\r\n}\r\n', 'a:1\nb:2', [0xa1, 0x61, 0x78, 1]];
const EVENT_STREAMS = ['\n', '\r\n', '\r'].map((end) => EVENTS.join(end));

export const LINKS = {
  'event-stream': {
    samples: EVENT_STREAMS,
    async stream(reads) {
      const heard = await heardFrom('text/event-stream', reads);
      // The standard gives the three line ends one meaning.
      const text = Buffer.concat(reads).toString('latin1').replace(/\r\n?/g, '\n');
      const { bytes } = await heardFrom('text/event-stream', [Buffer.from(text, 'latin1')]);
      if (!bytes.equals(heard.bytes)) throw new Finding('The result depends on the kind of line end.');
      return heard;
    },
  },
  'http-text': { samples: BODIES, stream: (reads) => heardFrom('application/json', reads) },
  'http-untyped': { samples: BODIES, stream: (reads) => heardFrom('', reads) },
};
