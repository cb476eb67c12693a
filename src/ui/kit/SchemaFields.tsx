import type { ReactNode } from 'react';
import { useMemo } from 'react';
import type * as z from 'zod';
import { jsonSchemaOf } from '../../commands/signature';
import { Properties } from './schema/Properties';
import type { Values } from './schema/shape';
import './schema/schema.css';

export type { Values };

interface Props {
  schema: z.ZodType;
  values: Values;
  /** What an empty field stands for, where the schema has no default. */
  placeholders?: Record<string, string>;
  /** Offered for a field that names a column. */
  suggestions?: string[];
  /** Gives a field to the properties that have no title, too. */
  showsUntitled?: boolean;
  onChange: (values: Values) => void;
}

/** The form for a schema: a field for each property that has a title. An emptied field becomes null. */
export function SchemaFields({ schema, showsUntitled = false, ...props }: Props): ReactNode {
  const object = useMemo(() => jsonSchemaOf(schema), [schema]);
  return <Properties object={object} showsUntitled={showsUntitled} {...props} />;
}
