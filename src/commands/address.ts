import * as z from 'zod';
import { tileAddress } from '../core/project/tileAddress';
import { unknownName } from '../core/text';
import { defineCommand } from './command';
import { nothing } from './inputs';

export interface AddressService {
  list(): Promise<string[]>;
  allow(address: string): Promise<void>;
  revoke(address: string): Promise<void>;
}

export const addressCommands = [
  defineCommand({
    name: 'address.list',
    summary: 'The addresses that maps may load tiles from.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'operator',
    run: (_input, { addresses }) => addresses.list(),
  }),
  defineCommand({
    name: 'address.allow',
    summary: 'Let maps load tiles from an address. Its server learns which places are shown.',
    input: z.strictObject({ address: tileAddress.meta({ title: 'Address' }) }),
    effects: ['private'],
    run: ({ address }, { addresses }) => addresses.allow(address),
  }),
  defineCommand({
    name: 'address.revoke',
    summary: 'Stop maps from loading tiles from an address.',
    input: z.strictObject({ address: z.string().meta({ title: 'Address' }) }),
    effects: ['private'],
    role: 'user',
    async run({ address }, { addresses }) {
      const allowed = await addresses.list();
      if (!allowed.includes(address)) throw unknownName('allowed address', address, allowed);
      await addresses.revoke(address);
    },
  }),
] as const;
