import type { ComponentType } from 'react';
import { lazy } from 'react';
import type { SettingsSection } from '../../commands/viewState';

export const SECTION_GROUPS = ['Devices', 'Assistant', 'This browser'] as const;

interface Section {
  group: (typeof SECTION_GROUPS)[number];
  label: string;
  Body: ComponentType;
}

export const SECTIONS: Record<SettingsSection, Section> = {
  templates: { group: 'Devices', label: 'Device templates', Body: lazy(() => import('../templates/TemplatesSection')) },
  skills: { group: 'Assistant', label: 'Skills', Body: lazy(() => import('../skills/SkillsSection')) },
  tools: { group: 'Assistant', label: 'Web and MCP', Body: lazy(() => import('../mcp/ToolsSection')) },
  packs: { group: 'This browser', label: 'Extension packs', Body: lazy(() => import('../packs/PacksSection')) },
  agents: { group: 'Assistant', label: 'Outside agents', Body: lazy(() => import('./OutsideAgentsSection')) },
  addresses: { group: 'Devices', label: 'Network addresses', Body: lazy(() => import('../network/AddressesSection')) },
  security: { group: 'This browser', label: 'Security', Body: lazy(() => import('../admin/SecuritySection')) },
  audit: { group: 'This browser', label: 'Audit log', Body: lazy(() => import('../audit/AuditSection')) },
  storage: { group: 'This browser', label: 'Backup', Body: lazy(() => import('../backup/BackupSection')) },
};
