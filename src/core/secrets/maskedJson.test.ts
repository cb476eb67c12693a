import { expect, test } from 'vitest';
import { maskedJson } from './maskedJson';

test("a value is masked by its channel's name, and ordinary values are left alone", () => {
  expect(maskedJson({ v: ['hunter2'] }, 'dev.password')).toBe('{"v":["[masked]"]}');
  expect(maskedJson([{ name: 'wifi_pass', value: 'hunter2' }])).toBe('[{"name":"wifi_pass","value":"[masked]"}]');
  const hex = (text) =>
    Buffer.from(text)
      .toString('hex')
      .replace(/..(?!$)/g, '$& ');
  expect(maskedJson({ hex: hex('password=hunter2') })).toBe(JSON.stringify({ hex: hex('password=*******') }));
  const plain = { t: [1.5, 1234], v: [1023, 4095], key: 'a', pass: 3, title: 'Low pass', passes: 12_000 };
  expect(JSON.parse(maskedJson(plain, 'dev.adc_pin'))).toEqual(plain);
});
