import * as z from 'zod';
import type { ChannelInfo } from '../../engine/api';
import { channelId, displayName } from '../ids';

/**
 * A kind of widget. Options that name channels are called `channel` or `channels`, or end in `Channel` or `Channels`.
 * An option's meta `usual` is what its form shows while it is empty.
 */
export interface WidgetDefinition<Options extends z.ZodObject = z.ZodObject> {
  label: string;
  /** What it is for, in a few words, for the menu and the assistant. */
  summary: string;
  size: { w: number; h: number };
  options: Options;
  /** Options to start from. The channels come in order of preference. Nothing, if they do not suit it. */
  suggest(channels: ChannelInfo[]): z.input<Options> | undefined;
}

export const defineWidget = <Options extends z.ZodObject>(
  definition: WidgetDefinition<Options>,
): WidgetDefinition<Options> => definition;

export const title = displayName.optional().meta({ title: 'Title' });
export const oneChannel = (name = 'Channel'): typeof channelId => channelId.meta({ title: name, input: 'channel' });
export const someChannels = (most: number, name = 'Channels'): z.ZodArray<typeof channelId> =>
  z.array(channelId).min(1).max(most).meta({ title: name, input: 'channels' });
export const limit = (name: string): z.ZodOptional<z.ZodNumber> =>
  z.number().optional().meta({ title: name, description: 'Follows the data when empty.' });
export const decimals = z.int().min(0).max(12).optional().meta({ title: 'Decimals' });
