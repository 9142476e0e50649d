"students would get this file, and it holds all of %s; change or remove it": "学生会拿到这个文件，而它包含 %s 的全部内容；请修改或删除它"
"students would get this file, which the lesson does not use; remove it, or name it in the lesson's text": "学生会拿到这个文件，但课程没有用到它；请删除它，或在课文里提到它的文件名"
"students would get this lesson text whole, with its feedback and hints; remove it": "学生会原样拿到这份课文，包括其中的反馈和提示；请删除它"
"nothing was written, since the pack fails its check; mend what is listed, and export it again": "课程包没有通过检查，所以没有写出任何文件；请修正上面列出的问题，再重新导出"
