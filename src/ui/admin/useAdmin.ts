import { useStore } from 'zustand';
import type { AdminState, Permitted } from '../../commands/services/adminService';
import { useApp } from '../app';

export const useAdmin = <Part>(select: (state: AdminState) => Part): Part => useStore(useApp().admin, select);

/** Nothing, outside operator mode. */
export const usePermitted = (): Permitted | undefined =>
  useAdmin(({ record: { lock } }) => (lock?.isOperating ? lock.permitted : undefined));
