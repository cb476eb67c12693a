import type { ComponentType } from 'react';
import type { JsonSchema } from '../../../commands/signature';
import { ChannelInput, ChannelsInput } from './channelInputs';
import { ChoiceInput, ChoicesInput, ColorInput, EntryInput, PresetInput, SwitchInput } from './choiceInputs';
import type { InputProps } from './input';
import { discriminatorOf, itemOf, variantsOf } from './shape';
import {
  EditorInput,
  JsonInput,
  LinesInput,
  NumberInput,
  NumberOrTextInput,
  SuggestedInput,
  TextInput,
} from './textInputs';

type Input = ComponentType<InputProps>;

/** By the schema's meta `input`. */
const NAMED_INPUTS: Record<string, Input> = {
  channel: ChannelInput,
  channels: ChannelsInput,
  source: EntryInput,
  workspace: EntryInput,
  color: ColorInput,
  code: EditorInput,
  text: LinesInput,
  column: SuggestedInput,
};

const isScalar = ({ type }: JsonSchema): boolean => type !== undefined && type !== 'object' && type !== 'array';

/** The control for a value. Nothing, if it is made of parts that have their own. */
export function inputFor(field: JsonSchema): Input | undefined {
  const named = NAMED_INPUTS[field.input as string];
  if (named) return named;
  if (field.enum) return ChoiceInput;
  if (field.type === 'boolean') return SwitchInput;
  if (field.type === 'string') return field.examples ? SuggestedInput : TextInput;
  if (field.type === 'number' || field.type === 'integer') return field.examples ? PresetInput : NumberInput;
  if (field.type === 'array' && !field.prefixItems) {
    const item = itemOf(field);
    return item.input === 'channel' ? ChannelsInput : item.enum && !item.input ? ChoicesInput : undefined;
  }
  if (field.properties || discriminatorOf(field)) return undefined;
  return variantsOf(field).length > 0 && variantsOf(field).every(isScalar) ? NumberOrTextInput : JsonInput;
}
