/**
 * Shows the frames of a WebGL canvas once the graphics card has finished them. A canvas that is in the page can make
 * the browser wait for each frame, and the first frame of a map takes seconds where there is no card.
 */
export class FrameOutput {
  /** Holds the last finished frame. */
  readonly canvas = document.createElement('canvas');
  private fence: WebGLSync | null = null;

  /** The context must preserve its drawing buffer. */
  constructor(private readonly gl: WebGL2RenderingContext) {}

  get isWaiting(): boolean {
    return this.fence !== null;
  }

  /** Call it after a frame has been drawn. */
  submit(): void {
    const { gl } = this;
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  /** Copies the submitted frame if it is finished, and tells whether it did. */
  collect(): boolean {
    const { gl, fence, canvas } = this;
    if (!fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return false;
    gl.deleteSync(fence);
    this.fence = null;
    const { width, height } = gl.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.globalCompositeOperation = 'copy';
    context.drawImage(gl.canvas, 0, 0);
    return true;
  }
}
