import * as z from 'zod';

export const OPEN_STREET_MAP = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';

/** The server is spelled out in full, so that agreeing to an address is agreeing to one server. */
export const tileAddress = z
  .url()
  .max(500)
  .regex(
    /^https?:\/\/[\w.:[\]-]+\/(?=\S*\{z\})(?=\S*\{x\})(?=\S*\{y\})\S+$/,
    `Give an address with {z}, {x} and {y} after the server's name, such as ${OPEN_STREET_MAP}.`,
  );
