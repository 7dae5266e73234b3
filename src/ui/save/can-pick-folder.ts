declare global {
  interface Window {
    showDirectoryPicker?(options: { mode: 'readwrite' }): Promise<FileSystemDirectoryHandle>;
  }
}

export const canPickFolder = (): boolean => window.showDirectoryPicker !== undefined;
