import { signal } from '@preact/signals'
import type { ImageBlock } from '@x/dsh-tools'
import { ImagePlus, X } from 'lucide-preact'
import type { JSX } from 'preact'
import { useRef } from 'preact/hooks'
import { IMAGE_TYPES, imageBlock, MAX_IMAGE_BYTES } from '../../../src/images.ts'
import { t } from '../i18n/index.ts'
import { IconButton } from '../ui/controls.tsx'

interface Attachment {
  file: File
  block: ImageBlock
}

interface Attachments {
  list: Attachment[]
  /** Attaches the files that can be sent, and rejects with the reason if one cannot. */
  add(files: File[]): Promise<void>
  remove(gone: Attachment[]): void
}

/** By draft. They outlast a visit to another screen, but are too large for the storage that outlasts a reload. */
const attached = signal<Record<string, Attachment[]>>({})

const base64Of = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''))
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })

/** A damaged image would stay in the session, and fail each later request. */
async function read(file: File): Promise<ImageBlock | undefined> {
  try {
    const bitmap = await createImageBitmap(file)
    bitmap.close()
    return imageBlock(await base64Of(file))
  } catch {
    return undefined
  }
}

export function useAttachments(key: string): Attachments {
  const now = (): Attachment[] => attached.value[key] ?? []
  const set = (list: Attachment[]): void => {
    attached.value = { ...attached.value, [key]: list }
  }
  const fits = (file: File): boolean =>
    now().reduce((bytes, each) => bytes + each.file.size, file.size) <= MAX_IMAGE_BYTES
  return {
    list: now(),
    async add(files) {
      const problems: string[] = []
      for (const file of files) {
        const block = fits(file) && (await read(file))
        if (!fits(file)) problems.push(t.imagesTooLarge(file.name, MAX_IMAGE_BYTES / 2 ** 20))
        else if (block) set([...now(), { file, block }])
        else problems.push(t.notAnImage(file.name))
      }
      if (problems.length) throw new Error(problems.join(' '))
    },
    remove: (gone) => set(now().filter((each) => !gone.includes(each))),
  }
}

/** Word and Excel copy a picture of their text along with it. The text is what was meant. */
export const pastedFiles = ({ types, files }: DataTransfer): File[] =>
  types.includes('text/html') && types.includes('text/plain') ? [] : [...files]

export function AttachButton({ onFiles }: { onFiles(files: File[]): void }): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null)
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onFiles([...(currentTarget.files ?? [])])
    // Or the same file could not be chosen again.
    currentTarget.value = ''
  }
  return (
    <>
      <IconButton icon={ImagePlus} label={t.attach} onClick={() => chooser.current?.click()} />
      <input ref={chooser} type="file" accept={IMAGE_TYPES.join()} multiple hidden onChange={take} />
    </>
  )
}

export const Thumbnails = ({ list, remove }: Attachments): JSX.Element | false =>
  list.length > 0 && (
    <ul class="thumbnails">
      {list.map((each, index) => (
        <li key={index}>
          <img src={`data:${each.block.mediaType};base64,${each.block.data}`} alt={each.file.name} />
          <IconButton icon={X} label={t.remove(each.file.name)} onClick={() => remove([each])} />
        </li>
      ))}
    </ul>
  )
