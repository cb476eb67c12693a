import type { ComponentType } from 'react';
import { lazy } from 'react';
import type { SettingsSection } from '../../commands/view';

export const SECTIONS: Record<SettingsSection, { label: string; Body: ComponentType }> = {
  templates: { label: 'Device templates', Body: lazy(() => import('../templates/TemplatesSection')) },
  skills: { label: 'Skills', Body: lazy(() => import('../skills/SkillsSection')) },
  tools: { label: 'Web and MCP', Body: lazy(() => import('../mcp/ToolsSection')) },
  packs: { label: 'Extension packs', Body: lazy(() => import('../packs/PacksSection')) },
  agents: { label: 'Outside agents', Body: lazy(() => import('./OutsideAgentsSection')) },
  addresses: { label: 'Network addresses', Body: lazy(() => import('../network/AddressesSection')) },
  security: { label: 'Security', Body: lazy(() => import('../admin/SecuritySection')) },
  audit: { label: 'Audit log', Body: lazy(() => import('../audit/AuditSection')) },
  storage: { label: 'Backup', Body: lazy(() => import('../backup/BackupSection')) },
};
